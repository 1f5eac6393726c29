/** Matrices above the vector that they unroll into. Pointing at an entry in either shows it in the other. */

import { fill, fresh, h, newPath, setHtml } from "./dom.js";

/**
 * @typedef {{rows: number, columns: number, start: number, stop: number, color: string, label: string, name: string}} Stretch
 * @typedef {{matrices: Stretch[], fields: Record<string, Int32Array>, shades: Float32Array, biases: Uint8Array,
 *   byRows: boolean, readout: string, alt: string}} Ribbon
 * @typedef {[number, number, number, number]} Rectangle Left, top, width and height.
 */

/**
 * @param {Ribbon} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create(spec, box, host) {
  const { matrices, fields, shades, biases } = spec;
  const readout = h("div.readout", { "aria-live": "polite", "aria-atomic": "true" });
  const canvas = h("canvas.fill", { role: "img", ariaLabel: spec.alt });
  const labels = matrices.map(({ label }) => h("span", { innerHTML: label }));
  const backdrop = document.createElement("canvas");
  const columns = matrices.reduce((sum, matrix) => sum + matrix.columns, 0);
  // On a phone, a layout of moderate size keeps room for its numbers, and scrolls sideways.
  const sheet = h("div.sheet", { style: `--least: ${columns <= 60 ? 2.1 * columns : 0}em` }, canvas, ...labels);
  const viewport = h("div.viewport", {}, sheet);
  box.append(readout, viewport);
  /** @type {{width: number, height: number, cells: Rectangle[], slots: Rectangle[], floor: number}} */
  let at;
  let pointed = -1;

  function arrange() {
    const { em } = host.theme;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const gap = Math.min(2.2 * em, width / 40);
    const rows = Math.max(...matrices.map((matrix) => matrix.rows));
    const free = width - 4 - gap * (matrices.length - 1);
    const across = Math.min(5 * em, free / columns);
    const down = Math.min(Math.max(across, em), (height - 8.2 * em) / rows);
    const floor = (height - 8.2 * em + rows * down) / 2 + 1.7 * em;
    let edge = 2 + (free - across * columns) / 2;
    const corners = matrices.map((matrix, l) => {
      const corner = [edge, floor - matrix.rows * down];
      const left = Math.min(edge, width - labels[l].offsetWidth);
      Object.assign(labels[l].style, { left: `${left}px`, top: `${corner[1]}px` });
      edge += matrix.columns * across + gap;
      return corner;
    });
    const slot = (width - 4) / shades.length;
    const cells = Array.from(shades, (_, k) => {
      const [x, y] = corners[fields.l[k] - 1];
      return [x + fields.j[k] * across, y + fields.i0[k] * down, across, down];
    });
    const slots = Array.from(shades, (_, k) => [2 + k * slot, height - 3.2 * em, slot, 1.9 * em]);
    at = { width, height, cells, slots, floor };
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} k */
  function dip(pen, k) {
    pen.fillStyle = biases[k] ? host.scene.colors.neutral : matrices[fields.l[k] - 1].color;
    pen.globalAlpha = biases[k] ? 0.55 : shades[k];
  }

  /**
   * Fills an entry, and numbers it if there is space.
   * @param {CanvasRenderingContext2D} pen @param {Rectangle} place @param {number} k
   */
  function drawEntry(pen, [x, y, width, height], k) {
    const { em, font, ink } = host.theme;
    const seam = Math.min(width, height) > 4 ? 1 : 0;
    dip(pen, k);
    pen.fillRect(x, y, width - seam, height - seam);
    const size = Math.min(1.1 * em, 0.55 * height, (1.3 * width) / String(shades.length).length);
    if (size < 8) return;
    Object.assign(pen, { globalAlpha: 1, fillStyle: ink, font: `${size}px ${font}`, textAlign: "center" });
    pen.fillText(fields[spec.byRows ? "k" : "k1"][k], x + width / 2, y + height / 2);
  }

  /**
   * A band from below the matrices down to the vector.
   * @param {number} left @param {number} right @param {Rectangle} first @param {Rectangle} last
   * @returns {Path2D}
   */
  function band(left, right, [from, end], last) {
    const [to, middle] = [last[0] + last[2], (at.floor + end) / 2];
    return newPath(
      `M${left} ${at.floor}C${left} ${middle} ${from} ${middle} ${from} ${end}` +
        `H${to}C${to} ${middle} ${right} ${middle} ${right} ${at.floor}Z`,
    );
  }

  function resize() {
    arrange();
    const { em, font, ink } = host.theme;
    const pen = Object.assign(fresh(backdrop, at.width, at.height), { textBaseline: "middle" });
    let written = -1; // how far the names below the vector reach
    for (const { rows, start, stop, name } of matrices) {
      const run = spec.byRows ? stop - start : rows;
      for (let k = start; k < stop; k += run) {
        const last = at.cells[k + run - 1];
        dip(pen, spec.byRows ? stop - 1 : k);
        pen.globalAlpha *= spec.byRows ? 0.2 : 0.5;
        pen.fill(band(at.cells[k][0], last[0] + last[2], at.slots[k], at.slots[k + run - 1]));
      }
      const [first, last] = [at.slots[start], at.slots[stop - 1]];
      Object.assign(pen, { globalAlpha: 0.8, fillStyle: ink, font: `${0.9 * em}px ${font}`, textAlign: "center" });
      const half = pen.measureText(name).width / 2;
      const x = Math.max(half, Math.min((first[0] + last[0] + last[2]) / 2, at.width - half));
      if (x - half > written) pen.fillText(name, x, at.height - 0.55 * em);
      written = x + half;
    }
    shades.forEach((_, k) => [at.cells[k], at.slots[k]].forEach((place) => drawEntry(pen, place, k)));
  }

  /** @param {number} frame */
  function draw(frame) {
    const { ink, paper } = host.theme;
    const k = pointed < 0 || host.playing ? frame : pointed;
    const pen = fresh(canvas, at.width, at.height);
    pen.drawImage(backdrop, 0, 0, at.width, at.height);
    if (host.playing) {
      Object.assign(pen, { globalAlpha: 0.8, fillStyle: paper });
      for (const place of [...at.cells.slice(k + 1), ...at.slots.slice(k + 1)]) pen.fillRect(...place);
    }
    const [cell, slot] = [at.cells[k], at.slots[k]];
    const [from, to, middle] = [cell[0] + cell[2] / 2, slot[0] + slot[2] / 2, (at.floor + slot[1]) / 2];
    Object.assign(pen, { globalAlpha: 1, strokeStyle: ink, lineWidth: 2.5 });
    pen.strokeRect(...cell);
    pen.strokeRect(...slot);
    pen.stroke(newPath(`M${from} ${at.floor}C${from} ${middle} ${to} ${middle} ${to} ${slot[1]}`));
    const values = Object.fromEntries(Object.entries(fields).map(([name, all]) => [name, all[k]]));
    readout.ariaBusy = String(host.playing);
    setHtml(readout, fill(spec.readout, values));
  }

  /** @param {MouseEvent} event @returns {number} The entry under the pointer, or −1. */
  function entryAt({ offsetX: x, offsetY: y }) {
    const places = y > at.floor ? at.slots : at.cells;
    return places.findIndex(([left, top, w, tall]) => x >= left && x < left + w && y >= top && y < top + tall);
  }

  /** @param {number} entry */
  function point(entry) {
    pointed = entry;
    draw(host.frame);
  }

  canvas.onpointermove = (event) => point(entryAt(event));
  canvas.onpointerleave = () => point(-1);
  canvas.onclick = (event) => entryAt(event) >= 0 && host.go(entryAt(event));
  return {
    resize,
    draw(frame) {
      pointed = -1;
      draw(frame);
      viewport.scrollLeft = at.cells[frame][0] - viewport.clientWidth / 2;
    },
  };
}
