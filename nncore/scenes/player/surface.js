/** The decision surface, with the examples on top: training ones solid, test ones hollow, a shape for each class. */

import { fresh, h } from "./dom.js";
import { piece, pixel } from "./pixels.js";

const FINER = 4; // than the grid that Python computed
const CORNERS = [
  [0, 0],
  [3, -90],
  [4, 45],
  [4, 0],
  [3, 90],
]; // of each shape, and its turn: ● ▲ ■ ◆ ▼

/**
 * @param {{side: number, shades: number, opacities: Float32Array, frames: Int8Array, legend: string, alt: string,
 *   points: {at: Float32Array, colors: Int8Array, shapes: Int32Array}[]}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ side, shades, opacities, frames, points, legend, alt }, box, host) {
  const { colors, classColors } = host.scene;
  const [ground, dots] = [h("canvas.fill", { role: "img", ariaLabel: alt }), h("canvas.fill")];
  box.append(h("div.frame", {}, h("div.square", {}, ground, dots)), h("small.legend", { innerHTML: legend }));

  const kinds = Uint8Array.from({ length: 256 }, (_, byte) => Math.floor(byte / shades) % classColors.length);
  const leads = Float32Array.from({ length: 256 }, (_, byte) => ((byte % shades) / (shades - 1)) ** 2);
  const palettes = classColors.map((color) => Uint32Array.from(opacities, (opacity) => pixel(color, 0.4 * opacity)));
  const image = new ImageData(side * FINER, side * FINER);
  Object.assign(ground, { width: image.width, height: image.height });

  /** @param {number} byte @returns {string} */
  function pointColor(byte) {
    const strength = Math.round(100 * leads[byte & 255]);
    return `color-mix(in srgb, ${classColors[kinds[byte & 255]]} ${strength}%, ${colors.neutral})`;
  }

  /**
   * Enlarges a frame. Each pixel blends the leads of the four around it, those of rival classes counting against.
   * @param {number} frame
   */
  function draw(frame) {
    const bytes = piece(new Uint8Array(frames.buffer, frames.byteOffset, frames.length), side * side, frame);
    const pixels = new Uint32Array(image.data.buffer);
    const [corners, pulls] = [new Uint8Array(4), new Float32Array(4)];
    for (let y = 0, at = 0; y < image.height; y++) {
      const v = Math.max(0, Math.min((y + 0.5) / FINER - 0.5, side - 1.001));
      for (let x = 0; x < image.width; x++, at++) {
        const u = Math.max(0, Math.min((x + 0.5) / FINER - 0.5, side - 1.001));
        const [column, row] = [u | 0, v | 0];
        let winner = 0;
        for (let n = 0; n < 4; n++) {
          const byte = bytes[(row + (n >> 1)) * side + column + (n & 1)];
          corners[n] = kinds[byte];
          pulls[n] = leads[byte] * (n & 1 ? u - column : 1 - u + column) * (n >> 1 ? v - row : 1 - v + row);
          if (pulls[n] > pulls[winner]) winner = n;
        }
        let [lead, rival] = [0, winner];
        for (let n = 0; n < 4; n++) {
          if (corners[n] !== corners[winner]) rival = n;
          lead += corners[n] === corners[winner] ? pulls[n] : -pulls[n];
        }
        pixels[at] = palettes[corners[lead < 0 ? rival : winner]][(Math.abs(lead) * 255) | 0];
      }
    }
    ground.getContext("2d").putImageData(image, 0, 0);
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

  return { resize, draw };
}
