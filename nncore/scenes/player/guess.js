/** The box for an answer under "predict first". Python has written the reply to every range of numbers. */

import { h, setHtml } from "./dom.js";

/** @typedef {{asked: string, replies: [number, number, string][]}} Question */

/**
 * @param {import("./player.js").Player & {guesses?: Map<string, number>, isTyping?: boolean}} host
 * @returns {{element: HTMLElement, draw: (question?: Question) => void}}
 */
export function createGuess(host) {
  const { labels } = host.scene;
  const input = h("input", { type: "number", step: "any", ariaLabel: labels.answer, placeholder: labels.answer });
  const [asked, reply] = [h("span"), h("p", { role: "status" })];
  const form = h("form", {}, asked, input, h("button.chip", {}, labels.check));
  const guesses = (host.guesses ??= new Map());
  let key;

  form.onsubmit = (event) => {
    event.preventDefault();
    host.isTyping = input.value !== "";
    input.blur();
    host.next();
  };
  input.oninput = () => (input.value === "" ? guesses.delete(key) : guesses.set(key, input.valueAsNumber));
  input.onkeydown = (event) => {
    event.stopPropagation(); // letters are not the page's shortcuts
    if (input.value || input.validity.badInput) return;
    if (event.key === "ArrowRight") form.requestSubmit();
    if (event.key === "ArrowLeft") host.go(host.frame - 1);
  };

  /** @param {Question} [question] */
  function draw(question) {
    const before = key;
    key = JSON.stringify(question);
    const given = guesses.get(key);
    const fitting = host.predicting && question?.replies.find(([low, high]) => low <= given && given <= high);
    form.hidden = !(question && host.concealed);
    setHtml(reply, fitting && form.hidden ? fitting[2].replace("{given}", String(given).replace("-", "−")) : "");
    if (form.hidden || key === before) return;
    setHtml(asked, `${question.asked} =`);
    input.value = given ?? "";
    if (host.isTyping) input.focus({ preventScroll: true });
  }

  return { element: h("div.guess", {}, form, reply), draw };
}
