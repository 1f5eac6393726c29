/** Pieces of SVG as text, kept to the SVG 1.1 that slide and drawing programs read. */

const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
const colors = new Map();
let clips = 0;

/** @param {number} value @returns {number} */
export function round(value) {
  return Math.round(value * 100) / 100;
}

/** @param {string} text @returns {string} Without the characters that XML forbids. */
function escape(text) {
  return text.replace(/[^\P{Cc}\t\n]|[\ufffe\uffff]/gu, "").replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/**
 * @param {string} name
 * @param {Record<string, string | number | undefined>} attributes
 * @param {string} [inside] SVG.
 * @returns {string}
 */
export function tag(name, attributes, inside = "") {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${typeof value === "number" ? round(value) : escape(value)}"`);
  return `<${name}${pairs.join("")}${inside ? `>${inside}</${name}>` : "/>"}\n`;
}

/** @param {string} color Any that CSS knows. @returns {{hex: string, alpha: number}} */
export function resolve(color) {
  if (!colors.has(color)) {
    pixel.clearRect(0, 0, 1, 1);
    Object.assign(pixel, { fillStyle: color }).fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
    const hex = ((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0");
    colors.set(color, { hex: `#${hex}`, alpha: alpha / 255 });
  }
  return colors.get(color);
}

/** @param {"fill" | "stroke"} part @param {string} color @param {number} [opacity] @returns {object} Attributes. */
export function ink(part, color, opacity = 1) {
  const { hex, alpha } = resolve(color);
  return { fill: "none", [part]: hex, [`${part}-opacity`]: alpha * opacity < 1 ? alpha * opacity : undefined };
}

/** @param {string} shape @param {string} inside @returns {string} What of `inside` lies within the shape. */
export function clip(shape, inside) {
  const id = `clip${++clips}`;
  return inside && tag("clipPath", { id }, shape) + tag("g", { "clip-path": `url(#${id})` }, inside);
}

/** @param {string} font @param {string} [baseline] @param {string} [words] @returns {TextMetrics} */
export function measure(font, baseline = "alphabetic", words = "x") {
  return Object.assign(pixel, { font, textBaseline: baseline }).measureText(words);
}

/**
 * @param {string} words
 * @param {{size: number, family: string, weight: string, style?: string}} font
 * @param {object} attributes
 * @returns {string}
 */
export function text(words, { size, family, weight, style }, attributes) {
  const font = {
    "font-family": family.replaceAll('"', "'"),
    "font-size": size,
    "font-weight": weight === "bold" || weight > 500 ? "bold" : undefined,
    "font-style": style === "italic" ? style : undefined,
  };
  return words && tag("text", { ...attributes, ...font, "xml:space": "preserve" }, escape(words));
}
