/** Grids of bytes as coloured pictures. Colour fades to transparent, so it suits either theme. */

/**
 * @param {string} hex Such as "#2b7de0".
 * @param {number} alpha From 0 to 1.
 * @returns {number} The pixel, as ImageData stores it.
 */
export function pixel(hex, alpha) {
  const rgb = parseInt(hex.slice(1), 16);
  return ((Math.round(alpha * 255) << 24) | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;
}

/**
 * A pixel for each signed byte.
 * @param {string} positive
 * @param {string} negative
 * @param {number} [strength] The opacity at ±127.
 * @returns {Uint32Array}
 */
export function diverging(positive, negative, strength = 1) {
  return Uint32Array.from({ length: 256 }, (_, byte) => {
    const level = (byte << 24) >> 24;
    return pixel(level < 0 ? negative : positive, (strength * Math.min(127, Math.abs(level))) / 127);
  });
}

/**
 * Paints one picture into a canvas of its own size, which CSS then stretches.
 * @param {HTMLCanvasElement} canvas
 * @param {Int8Array | Uint8Array} bytes Row by row.
 * @param {number} width
 * @param {Uint32Array} palette
 */
export function paint(canvas, bytes, width, palette) {
  const height = bytes.length / width;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < bytes.length; at++) pixels[at] = palette[bytes[at] & 255];
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/**
 * @template {Int8Array | Uint8Array | Float32Array} T
 * @param {T} array Equal pieces, one after another.
 * @param {number} size
 * @param {number} index
 * @returns {T} The piece at `index`, or the last one if there are fewer.
 */
export function piece(array, size, index) {
  const start = Math.min(index * size, array.length - size);
  return array.subarray(start, start + size);
}
