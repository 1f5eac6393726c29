/** What both network diagrams share: where the units sit, the edges between them, and pointing at either. */

import { fill, format, fresh, h } from "./dom.js";
import { createTip } from "./tip.js";

/**
 * @typedef {object} NetSpec
 * @property {{layer: number, index: number, symbol: string, name: string}[]} units
 * @property {string[]} more
 * @property {Int32Array} edges
 * @property {string[]} weightSymbols
 * @property {Record<string, string>} [editWeight]
 * @property {Record<string, string>} words
 */

export class Net {
  /**
   * @param {NetSpec} spec
   * @param {HTMLElement} box
   * @param {import("./player.js").Player} host
   * @param {(unit: number) => import("./tip.js").Tip | null} explainUnit
   */
  constructor(spec, box, host, explainUnit) {
    Object.assign(this, { spec, box, host });
    this.canvas = h("canvas.fill", { role: "img", ariaLabel: spec.words.alt });
    this.units = spec.units.map(({ index }) => h(index ? "div.unit" : "div.unit.bias"));
    this.more = spec.more.map((text) => h("small.more", {}, text));
    this.layers = spec.more.map((_, l) => spec.units.flatMap((unit, at) => (unit.layer === l + 1 ? [at] : [])));
    /** The training step that an edit applies to, or null while weights cannot be edited. */
    this.time = null;
    box.append(this.canvas, ...this.units, ...this.more);
    this.tip = createTip(box, host, (x, y, target) => {
      const unit = this.units.indexOf(target.closest(".unit"));
      return unit >= 0 ? explainUnit(unit) : this.explainEdge(x, y);
    });
  }

  /**
   * Places the units. Margins and the largest pitch are in em.
   * @param {{left: number, right: number, top: number, bottom: number, pitch: number}} margins
   * @returns {{across: number, down: number}} The distance between units, in em.
   */
  arrange({ left, right, top, bottom, pitch }) {
    const { em } = this.host.theme;
    [this.width, this.height] = [this.box.clientWidth, this.box.clientHeight];
    const rows = this.layers.map((layer, l) => layer.length + (this.spec.more[l] ? 0.5 : 0));
    const tall = this.height / em - top - bottom;
    const [across, down] = [
      (this.width / em - left - right) / (rows.length - 1),
      Math.min(pitch, tall / Math.max(...rows)),
    ];
    this.columns = rows.map((_, l) => (left + l * across) * em);
    this.points = [];
    this.layers.forEach((layer, l) => {
      const y = (row) => (top + tall / 2 + (row - (rows[l] - 1) / 2) * down) * em;
      layer.forEach((unit, row) => (this.points[unit] = [this.columns[l], y(row)]));
      place(this.more[l], this.columns[l], y(layer.length - 0.2));
    });
    this.units.forEach((unit, at) => place(unit, ...this.points[at]));
    return { across, down };
  }

  /** @param {number} edge @returns {number[]} x and y of its start, and of its end. */
  ends(edge) {
    return [...this.points[this.spec.edges[2 * edge]], ...this.points[this.spec.edges[2 * edge + 1]]];
  }

  /**
   * Thickness shows size; colour, and dashes, show the sign.
   * @param {Float32Array} weights
   * @param {Set<number> | null} lit The edges that stand out; null for all.
   * @param {number} [boldness]
   */
  drawEdges(weights, lit, boldness = 1) {
    this.weights = weights;
    const pen = fresh(this.canvas, this.width, this.height);
    const { colors } = this.host.scene;
    const { em } = this.host.theme;
    weights.forEach((weight, edge) => {
      const size = Math.abs(weight) / (Math.abs(weight) + 1.5);
      const [x0, y0, x1, y1] = this.ends(edge);
      pen.globalAlpha = Math.min(1, lit && !lit.has(edge) ? 0.26 : (lit ? 0.7 : 0.35) + 0.65 * size);
      pen.lineWidth = em * boldness * ((lit?.has(edge) ? 0.11 : 0.07) + 0.32 * size);
      pen.strokeStyle = weight > 0 ? colors.positive : weight < 0 ? colors.negative : colors.neutral;
      pen.setLineDash(weight < 0 ? [0.7 * em, 0.25 * em] : []);
      pen.beginPath();
      pen.moveTo(x0, y0);
      pen.lineTo(x1, y1);
      pen.stroke();
    });
  }

  /** @param {number} x @param {number} y @returns {import("./tip.js").Tip | null} */
  explainEdge(x, y) {
    const distances = Array.from(this.weights, (_, edge) => {
      const [x0, y0, x1, y1] = this.ends(edge);
      const crossing = Math.abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
      return x < x0 || x > x1 ? Infinity : crossing / Math.hypot(x1 - x0, y1 - y0);
    });
    const edge = distances.indexOf(Math.min(...distances));
    if (distances[edge] > 0.8 * this.host.theme.em) return null;
    const { spec } = this;
    const [source, target] = [0, 1].map((end) => spec.units[spec.edges[2 * edge + end]]);
    const place = { l: source.layer, i: target.index, j: source.index, time: this.time };
    const title = `<b>${spec.weightSymbols[edge]} = ${format(this.weights[edge], 6)}</b>`;
    // An edit changes the weight that this iteration starts from, even while an update shows the one after it.
    const value = (this.before ?? this.weights)[edge];
    const before = value === this.weights[edge] ? "" : `<br>${fill(spec.words.before, { value: format(value, 6) })}`;
    const effects = Object.entries(this.slopes ?? {}).flatMap(([cost, slopes]) => {
      const effect = spec.words[slopes?.[edge] > 0 ? "raises" : slopes?.[edge] < 0 ? "lowers" : "idle"];
      return slopes ? [`<br>${fill(effect, { cost: spec.words[cost], value: format(slopes[edge], 3) })}`] : [];
    });
    return {
      html: `${title}<br>${fill(spec.words.weight, { source: source.symbol, target: target.symbol })}${before}${effects.join("")}`,
      edit: spec.editWeight && this.time !== null && { settings: spec.editWeight, place, value },
      hint: spec.words.edit,
      line: this.ends(edge),
    };
  }
}

/** Centres an element on a point. @param {HTMLElement} element @param {number} x @param {number} y */
export function place(element, x, y) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  return element;
}
