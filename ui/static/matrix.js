/** A matrix as a grid of numbers, or as a heat map when it is too large to read. */

import { h } from "./dom.js";
import { diverging, paint } from "./pixels.js";

/**
 * @typedef {object} Matrix
 * @property {string} label
 * @property {"signed" | "forward" | "delta" | "neutral"} role
 * @property {number} rows
 * @property {number} columns
 * @property {Int8Array} levels Each entry's colour, `width` to a row.
 * @property {number} width
 * @property {string[]} [cells]
 *
 * @typedef {object} Marks
 * @property {number} [row] In play; with `column`, just that entry.
 * @property {number} [column]
 * @property {number} [outRow] Left out, and crossed out.
 * @property {number} [outColumn]
 * @property {number} [known] Rows from here on have not been computed yet.
 * @property {boolean} [result] What the step computes.
 */

/**
 * @param {Matrix} matrix
 * @param {Marks} marks
 * @param {Record<string, string>} colors
 * @param {boolean} crowded Whether to give up the numbers for lack of room.
 * @returns {HTMLElement}
 */
export function drawMatrix(matrix, marks, colors, crowded) {
  const { rows, columns, role } = matrix;
  const body = matrix.cells && !(crowded && columns > 1) ? numbers(matrix, marks) : heatMap(matrix, marks, colors);

  /** @param {string} kind @param {number} [row] @param {number} [column] */
  function outline(kind, row, column) {
    if ((row ?? column ?? null) === null) return;
    const span = (at, count) => (at === undefined || at === null ? [0, 100] : [(100 * at) / count, 100 / count]);
    const [[top, height], [left, width]] = [span(row, rows), span(column, columns)];
    body.append(h(`i.${kind}`, { style: `top:${top}%;height:${height}%;left:${left}%;width:${width}%` }));
  }
  outline("out", marks.outRow, marks.outColumn);
  outline("mark", marks.row, marks.column);
  const [label, shape] = [h("div", { innerHTML: matrix.label }), h("small", {}, `${rows} × ${columns}`)];
  return h("div.matrix", { style: `--tint: var(--${role})` }, label, body, shape);
}

/** @param {Matrix} matrix @param {Marks} marks @returns {HTMLElement} */
function numbers({ cells, columns, levels, role }, { known, result, row }) {
  const entries = cells.map((text, at) => {
    const [level, r] = [levels[at], Math.floor(at / columns)];
    if (r >= (known ?? Infinity)) return h("span", {}, "·");
    if (result && (known ?? null) !== null && r !== row) return h("span", {}, text);
    const tint = role === "signed" ? (level < 0 ? "negative" : "positive") : role;
    const style = `--shade: color-mix(in srgb, var(--${tint}) ${6 + Math.abs(level) / 5}%, transparent)`;
    return h(result ? "span.result" : "span", { style }, text);
  });
  return h("div.cells", { style: `grid-template-columns: repeat(${columns}, 1fr)` }, ...entries);
}

/** @param {Matrix} matrix @param {Marks} marks @param {Record<string, string>} colors @returns {HTMLElement} */
function heatMap({ cells, levels, width, rows, columns, role }, { result }, colors) {
  const canvas = h("canvas.fill");
  const signed = role === "signed" || levels.some((level) => level < 0);
  paint(
    canvas,
    levels,
    width,
    diverging(...(signed ? [colors.positive, colors.negative] : [colors[role], colors[role]])),
  );
  const length = (count, most) => Math.min(most, Math.max(1.3, 1.9 * count ** 0.6));
  const style = `width:${length(columns, 12) * (cells ? 0.85 : 1)}em;height:${length(rows, 10)}em`;
  return h(result ? "div.heat.result" : "div.heat", { style }, canvas);
}
