/** A matrix as a grid of numbers, or as a heat map when it is too large to read. */

import { h } from "./dom.js";
import { diverging, paint } from "./pixels.js";

/**
 * @typedef {{label: string, role: string, rows: number, columns: number, levels: Int8Array, width: number,
 *   cells?: string[], row?: number, column?: number, outRow?: number, outColumn?: number, known?: number,
 *   result: boolean, note?: string}} Matrix
 */

/**
 * @param {Matrix} matrix
 * @param {Record<string, string>} colors
 * @param {boolean} crowded Whether to give up the numbers for lack of space.
 * @returns {HTMLElement}
 */
export function drawMatrix(matrix, colors, crowded) {
  const { rows, columns, role } = matrix;
  const body = matrix.cells && !(crowded && columns > 1) ? numbers(matrix) : heatMap(matrix, colors);

  /** @param {string} kind @param {number} [row] @param {number} [column] */
  function outline(kind, row, column) {
    if ((row ?? column) === undefined) return;
    const span = (at, count) => (at === undefined ? [0, 100] : [(100 * at) / count, 100 / count]);
    const [[top, height], [left, width]] = [span(row, rows), span(column, columns)];
    body.append(h(`i.${kind}`, { style: `top:${top}%;height:${height}%;left:${left}%;width:${width}%` }));
  }
  outline("out", matrix.outRow, matrix.outColumn);
  outline("mark", matrix.row, matrix.column);
  const [label, shape] = [h("div", { innerHTML: matrix.label }), h("small", {}, matrix.note ?? `${rows} × ${columns}`)];
  return h("div.matrix", { style: `--tint: var(--${role})` }, label, body, shape);
}

/** @param {Matrix} matrix @returns {HTMLElement} */
function numbers({ cells, columns, levels, role, known, result, row }) {
  const entries = cells.map((text, at) => {
    const [level, r] = [levels[at], Math.floor(at / columns)];
    if (r >= (known ?? Infinity)) return h("span", {}, "·");
    if (result && known !== undefined && r !== row) return h("span", {}, text);
    const tint = role === "signed" ? (level < 0 ? "negative" : "positive") : role;
    const style = `--shade: color-mix(in srgb, var(--${tint}) ${6 + Math.abs(level) / 5}%, transparent)`;
    return h(result ? "span.result" : "span", { style }, text);
  });
  return h("div.cells", { style: `grid-template-columns: repeat(${columns}, 1fr)` }, ...entries);
}

/** @param {Matrix} matrix @param {Record<string, string>} colors @returns {HTMLElement} */
function heatMap({ cells, levels, width, rows, columns, role, result }, colors) {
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
