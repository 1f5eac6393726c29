/** A panel with a slider that picks the frame, for a scene whose frames are the values of one number. */

import { h } from "./dom.js";

/**
 * @param {{label: string}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ label }, box, host) {
  const slider = h("input.scrubber", { type: "range", min: 0, max: host.scene.frames - 1 });
  slider.oninput = () => host.go(Number(slider.value));
  box.append(h("label", {}, Object.assign(h("b"), { innerHTML: label }), slider));
  return { draw: (frame) => Object.assign(slider, { value: frame, ariaValueText: host.scene.captions[frame] }) };
}
