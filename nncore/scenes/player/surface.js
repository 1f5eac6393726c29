/** The decision surface, with the examples on top: training ones solid, test ones hollow, a shape for each class. */

import { fresh, h } from "./dom.js";
import { diverging, paint, piece, pixel } from "./pixels.js";

const CORNERS = [
  [0, 0],
  [3, -90],
  [4, 45],
  [4, 0],
  [3, 90],
]; // of each shape, and its turn: ● ▲ ■ ◆ ▼

/**
 * @param {{side: number, shades: number, frames: Int8Array, legend: string, alt: string,
 *   points: {at: Float32Array, colors: Int8Array, shapes: Int32Array}[]}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ side, shades, frames, points, legend, alt }, box, host) {
  const { colors, classColors } = host.scene;
  const [ground, dots] = [h("canvas.fill", { role: "img", ariaLabel: alt }), h("canvas.fill")];
  box.append(h("div.frame", {}, h("div.square", {}, ground, dots)), h("small.legend", { innerHTML: legend }));

  const classColor = (byte) => classColors[Math.floor((byte & 255) / shades) % classColors.length];
  const palette = shades
    ? Uint32Array.from({ length: 256 }, (_, byte) => pixel(classColor(byte), (0.4 * (byte % shades)) / (shades - 1)))
    : diverging(colors.positive, colors.negative, 0.4);

  /** @param {number} byte @returns {string} */
  function pointColor(byte) {
    if (shades) return classColor(byte);
    const strength = Math.round(Math.abs(byte) / 1.27);
    return `color-mix(in srgb, ${byte < 0 ? colors.negative : colors.positive} ${strength}%, ${colors.neutral})`;
  }

  function resize() {
    const size = dots.clientWidth;
    const pen = fresh(dots, size, size);
    const radius = Math.max(size < 120 ? 1.2 : 2.5, size / (points[0].colors.length < 30 ? 45 : 105));
    points.forEach(({ at, colors: bytes, shapes }, hollow) => {
      bytes.forEach((byte, n) => {
        const [x, y] = [at[2 * n] * size, (1 - at[2 * n + 1]) * size];
        const [corners, turn] = CORNERS[shapes[n] % CORNERS.length];
        pen.beginPath();
        if (!corners) pen.arc(x, y, radius, 0, 2 * Math.PI);
        for (let corner = 0; corner < corners; corner++) {
          const angle = (turn / 180 + (2 * corner) / corners) * Math.PI;
          pen.lineTo(x + 1.35 * radius * Math.cos(angle), y + 1.35 * radius * Math.sin(angle));
        }
        pen.closePath();
        [pen.fillStyle, pen.strokeStyle] = hollow
          ? [host.theme.paper, pointColor(byte)]
          : [pointColor(byte), host.theme.paper];
        pen.lineWidth = radius * (hollow ? 0.4 : 0.22);
        pen.fill();
        pen.stroke();
      });
    });
  }

  const last = frames.length / (side * side) - 1; // a pinned run has only one
  return { resize, draw: (frame) => paint(ground, piece(frames, side * side, Math.min(frame, last)), side, palette) };
}
