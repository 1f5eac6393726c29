/** Buttons that choose which panels are on show. The scene's CSS follows the player's `data-tab`. */

import { h } from "./dom.js";

/**
 * @param {{labels: Record<string, string>}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ labels }, box, host) {
  const { dataset } = host.root;
  const buttons = Object.entries(labels).map(([name, innerHTML]) =>
    h("button.chip", { name, innerHTML, onclick: () => choose(name) }),
  );

  /** @param {string} name */
  function choose(name) {
    dataset.tab = name;
    for (const button of buttons) button.ariaPressed = String(button.name === name);
  }

  box.append(...buttons);
  choose(dataset.tab in labels ? dataset.tab : Object.keys(labels)[0]);
  return { draw() {} };
}
