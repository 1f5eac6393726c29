/** A matrix of weights as numbers, each row beside a picture of what its unit computes. */

import { format, h } from "./dom.js";
import { diverging, paint, piece } from "./pixels.js";

/**
 * @param {{title: string, note: string, heads: string[], names: string[], values: Float32Array, levels: Int8Array,
 *   side: number, pictures: Int8Array}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ title, note, heads, names, values, levels, side, pictures }, box, host) {
  const palette = diverging(host.scene.colors.forward, host.scene.colors.forward);
  const canvases = names.map((name) => h("canvas.fill", { role: "img", ariaLabel: name }));
  const cells = names.map(() => heads.map(() => h("span.weight")));
  const table = h(
    "div.rows",
    { style: `--rows: ${names.length}; --columns: ${heads.length}` },
    ...heads.map((innerHTML) => h("small", { innerHTML })),
    h("i"),
    ...cells.flatMap((row, unit) => [...row, h("div.thumb", {}, canvases[unit])]),
  );
  box.append(h("div.caption", { innerHTML: title }), table, h("small.legend", { innerHTML: note }));

  /** @param {number} frame */
  function draw(frame) {
    const [now, shades] = [values, levels].map((all) => piece(all, names.length * heads.length, frame));
    cells.flat().forEach((cell, at) => {
      const tint = shades[at] < 0 ? "negative" : "positive";
      const size = Math.abs(now[at]);
      cell.textContent = format(now[at], size < 0.01 ? 1 : size < 0.1 ? 2 : 3);
      cell.style.background = `color-mix(in srgb, var(--${tint}) ${4 + Math.abs(shades[at]) / 3}%, transparent)`;
    });
    const all = piece(pictures, names.length * side ** 2, frame);
    canvases.forEach((canvas, unit) => paint(canvas, piece(all, side ** 2, unit), side, palette));
  }

  return { draw };
}
