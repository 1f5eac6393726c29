/** A student's answers, which their browser keeps so that no reload or lost connection wipes them. */

/** @typedef {{key: string, topic: string, answers: Record<string, string>}} Memory What Python knows of a variant. */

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
export function keepAnswers({ key, topic, answers: known }, box, host) {
  /** @param {Record<string, string>} answers */
  function save(answers) {
    try {
      localStorage.setItem(key, JSON.stringify(answers));
    } catch {
      // as in `stored`
    }
    host.send?.("answers", { key, answers });
  }

  const answers = stored(key) ?? known;
  const differs = Object.keys({ ...known, ...answers }).some((name) => known[name] !== answers[name]);
  const news = differs ? JSON.stringify([key, known, answers]) : undefined;
  if (differs && news !== host.told) host.send?.("answers", { key, answers }); // once: Python may refuse some
  host.told = news;

  box.addEventListener("submit", (event) => {
    event.preventDefault();
    save({ ...(stored(key) ?? known), [topic]: event.target.elements.answer.value });
  });
  box.querySelector("[data-forget]")?.addEventListener("click", () => save({}));
}
