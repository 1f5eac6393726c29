/** A pad to draw on with a mouse or a finger. Python gets the strokes whenever the pen lifts. */

import { fresh, h } from "./dom.js";

const MOST_POINTS = 2000;

/**
 * @param {{title: string, clear: string}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ title, clear }, box, host) {
  /** @type {number[][][]} Points from 0 to 1000. */
  let strokes = [];
  let down = false;
  const canvas = h("canvas.fill.pad", { role: "img", ariaLabel: title });
  const wipe = h("button.chip", {}, clear);
  box.append(h("div.caption", {}, title, wipe), h("div.frame", {}, h("div.square", {}, canvas)));

  function draw() {
    const size = canvas.clientWidth;
    const pen = fresh(canvas, size, size);
    pen.scale(size / 1000, size / 1000);
    Object.assign(pen, { strokeStyle: host.theme.ink, lineWidth: 60, lineCap: "round", lineJoin: "round" });
    for (const stroke of strokes) {
      pen.moveTo(...stroke[0]);
      for (const point of stroke) pen.lineTo(point[0] + 0.01, point[1]);
    }
    pen.stroke();
  }

  /** @param {PointerEvent} event @returns {number[]} */
  const pointOf = (event) => [event.offsetX, event.offsetY].map((at) => Math.round((1000 * at) / canvas.clientWidth));
  const full = () => strokes.flat().length >= MOST_POINTS;

  canvas.onpointerdown = (event) => {
    if (full()) return;
    canvas.setPointerCapture(event.pointerId);
    strokes.push([pointOf(event)]);
    down = true;
    draw();
  };
  canvas.onpointermove = (event) => {
    if (!down || full()) return;
    const [[x, y], [lastX, lastY]] = [pointOf(event), strokes.at(-1).at(-1)];
    if (Math.hypot(x - lastX, y - lastY) > 12) strokes.at(-1).push([x, y]);
    draw();
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    down = false;
    host.send?.("strokes", strokes);
  };
  wipe.onclick = () => {
    strokes = [];
    draw();
    host.send?.("strokes", strokes);
  };
  return { draw };
}
