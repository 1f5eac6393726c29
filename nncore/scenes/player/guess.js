/** The box for an answer under "predict first". Python has written the reply to every range of numbers. */

import { h, setHtml } from "./dom.js";

/** @typedef {{asked: string, replies: [number, number, boolean, string][]}} Question */

/** @param {string} text Such as −0,5. @returns {number} */
function numberOf(text) {
  return Number(text.normalize("NFKC").replace(/[−–]/g, "-").replace(",", ".").replaceAll(" ", ""));
}

/**
 * @param {import("./player.js").Player & {guesses?: Map<string, string>, isTyping?: boolean}} host
 * @returns {{element: HTMLElement, draw: (question?: Question) => void}}
 */
export function createGuess(host) {
  const { labels } = host.scene;
  const input = h("input", {
    autocomplete: "off",
    maxLength: 24,
    ariaLabel: labels.answer,
    placeholder: labels.digits,
  });
  const [asked, reply] = [h("span"), h("p", { role: "status" })];
  const form = h("form", {}, asked, input, h("button.chip", {}, labels.check));
  const guesses = (host.guesses ??= new Map());
  /** @type {Question | undefined} */
  let question;
  const key = () => JSON.stringify(question);
  const replyTo = (text) =>
    text && question?.replies.find(([low, high]) => low <= numberOf(text) && numberOf(text) <= high);

  // A right answer uncovers the result. So does giving up: no answer, or the same one again.
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (text && !replyTo(text)) return setHtml(reply, labels.notANumber);
    const isDone = !text || text === guesses.get(key()) || replyTo(text)[2];
    if (text) guesses.set(key(), text);
    host.isTyping = Boolean(text);
    if (!isDone) return draw(question);
    input.blur();
    host.next();
  };
  input.onkeydown = (event) => {
    event.stopPropagation(); // letters are not the page's shortcuts
    if (input.value && input.selectionEnd - input.selectionStart < input.value.length) return;
    if (event.key === "ArrowRight") host.next();
    if (event.key === "ArrowLeft") host.go(host.frame - 1);
  };

  /** @param {Question} [now] */
  function draw(now) {
    const isNew = now !== question || form.hidden;
    question = now;
    const given = guesses.get(key());
    const fitting = host.predicting && replyTo(given);
    setHtml(reply, fitting ? fitting[3].replace("{given}", String(numberOf(given)).replace("-", "−")) : "");
    form.hidden = !(question && host.concealed);
    if (form.hidden) return input.blur();
    setHtml(asked, `${question.asked} =`);
    if (isNew) input.value = given ?? "";
    if (host.isTyping) input.select();
    if (host.isTyping) input.focus({ preventScroll: true });
  }

  input.onfocus = () => input.select();
  return { element: h("div.guess", {}, form, reply), draw };
}
