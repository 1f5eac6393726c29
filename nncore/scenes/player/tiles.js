/** A wall of small pictures, such as each hidden unit's weights, or digits with their labels. */

import { h, setHtml } from "./dom.js";
import { diverging, paint, piece } from "./pixels.js";

/**
 * @param {{title: string | string[], width: number, height: number, count: number, frames: Int8Array, columns: number,
 *   tone?: string, captions: string[]}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ title, width, height, count, frames, columns, tone, captions }, box, host) {
  const { colors } = host.scene;
  const palette = tone ? diverging(colors[tone], colors[tone]) : diverging(colors.positive, colors.negative);
  const canvases = Array.from({ length: count }, () => h("canvas.fill"));
  const tiles = canvases.map((canvas, n) => h("div.tile", {}, canvas, h("span", { innerHTML: captions[n] ?? "" })));
  const style = `--columns: ${columns}; --rows: ${Math.ceil(count / columns) || 1}`;
  const wall = h("div.wall", { style }, ...tiles);
  const caption = h("div.caption");
  box.append(caption, h("div.frame", {}, wall));

  /** @param {number} frame */
  function draw(frame) {
    setHtml(caption, Array.isArray(title) ? title[frame] : title);
    const all = piece(frames, count * width * height, frame);
    canvases.forEach((canvas, n) => paint(canvas, piece(all, width * height, n), width, palette));
  }

  return { draw };
}
