/** A student's answers, which their browser keeps so that no reload or lost connection wipes them. */

/** @typedef {{key: string, topic: string, answers: Record<string, string>, isRevealed: boolean}} Memory What Python knows of a variant. */

/** @param {string} key @returns {Record<string, string> | null} */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null; // storage is switched off, and the answers last as long as the session
  }
}

/**
 * Tells Python of the answers that it lacks, and keeps those that are typed into `box` from now on.
 * @param {Memory} memory
 * @param {HTMLElement} box
 * @param {import("./player.js").Player & {told?: string}} host
 */
export function keepAnswers({ key, topic, answers: known, isRevealed }, box, host) {
  /** @param {Record<string, string>} answers */
  function save(answers) {
    try {
      localStorage.setItem(key, JSON.stringify(answers));
    } catch {
      // as in `stored`
    }
    host.send?.("answers", { key, answers });
  }

  const answers = stored(key) ?? { ...known };
  // Python knows whether the working gives something away only once it has been told the answers.
  if (isRevealed && answers[topic] === known[topic] && !answers[`${topic}.seen`])
    save(Object.assign(answers, { [`${topic}.seen`]: "1" }));
  const differs = Object.keys({ ...known, ...answers }).some((name) => known[name] !== answers[name]);
  const news = differs ? JSON.stringify([key, known, answers]) : undefined;
  if (differs && news !== host.told) host.send?.("answers", { key, answers }); // once: Python may refuse some
  host.told = news;

  box.addEventListener("submit", (event) => {
    event.preventDefault();
    const [before, text] = [stored(key) ?? known, event.target.elements.answer.value];
    save({ ...before, [topic]: text, [`${topic}.tries`]: String(Number(before[`${topic}.tries`] ?? 0) + 1) });
  });
  box.querySelector("[data-forget]")?.addEventListener("click", () => save({}));
}
