/** A panel of buttons and an answer box. The keyboard keeps its place in it when Python sends a new scene. */

import { keepAnswers } from "./answers.js";

/**
 * @param {{html: string, area: string, memory?: import("./answers.js").Memory}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player & {inUse?: {area: string, name: string}}} host
 * @returns {import("./player.js").Panel}
 */
export function create({ html, area, memory }, box, host) {
  box.innerHTML = html;
  /** @param {HTMLButtonElement | HTMLInputElement} control */
  const nameOf = (control) => control.name || control.title || control.textContent;

  if (host.inUse?.area === area && document.activeElement === document.body) {
    const same = [...box.querySelectorAll("button, input")].find((control) => nameOf(control) === host.inUse.name);
    const next = box.querySelector("[data-next] button") ?? box.querySelector("input") ?? same;
    next?.focus({ preventScroll: true });
    next?.select?.();
    requestAnimationFrame(() => box.querySelector("[role=status]")?.scrollIntoView({ block: "nearest" }));
  }
  box.addEventListener("focusin", ({ target }) => (host.inUse = { area, name: nameOf(target) }));
  box.addEventListener("keydown", (event) => {
    if (event.target.matches("input")) event.stopPropagation(); // letters are not the page's shortcuts
  });
  if (memory) keepAnswers(memory, box, host);
  return { draw() {} };
}
