/** A panel of HTML that Python made: one piece, or one for each frame. */

import { setHtml } from "./dom.js";

/**
 * @param {{html: string | string[]}} spec
 * @param {HTMLElement} box
 * @returns {import("./player.js").Panel}
 */
export function create({ html }, box) {
  return { draw: (frame) => setHtml(box, Array.isArray(html) ? html[frame] : html) };
}
