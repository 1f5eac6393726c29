/** Small helpers for making elements and canvases. */

/**
 * @param {string} tag A tag name and its classes, such as "div.unit.bias".
 * @param {Record<string, any>} [properties] Those with a hyphen, and `role`, are set as attributes.
 * @param {...(Node | string)} children Strings stay text.
 * @returns {HTMLElement}
 */
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children);
  return element;
}

/**
 * Sets HTML that Python made, and escaped, unless it is there already.
 * @param {HTMLElement & {shown?: string}} element
 * @param {string} html
 */
export function setHtml(element, html) {
  if (element.shown !== html) element.innerHTML = element.shown = html;
}

/** @type {typeof import("./pen.js") | null} */
let standIns = null;

/**
 * While `work` runs, `fresh` and `newPath` hand out these in the place of the browser's own.
 * @template T
 * @param {typeof import("./pen.js")} tools
 * @param {() => T} work
 * @returns {T}
 */
export function drawingWith(tools, work) {
  standIns = tools;
  try {
    return work();
  } finally {
    standIns = null;
  }
}

/** @param {string} [d] As in SVG. @returns {Path2D} One that the pens from `fresh` can draw. */
export function newPath(d) {
  return standIns ? new standIns.Path(d) : new Path2D(d);
}

/**
 * Matches a canvas to its size on screen and clears it. The context counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D}
 */
export function fresh(canvas, width, height) {
  if (standIns) return (canvas.pen = new standIns.Pen());
  const ratio = window.devicePixelRatio;
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * ratio)));
  canvas.width = across; // which clears it and resets its context, even at the same size
  if (canvas.height !== down) canvas.height = down;
  const pen = canvas.getContext("2d");
  pen.scale(ratio, ratio);
  return pen;
}

/**
 * A number for a label, with a true minus sign.
 * @param {number} value
 * @param {number} [digits]
 * @returns {string}
 */
export function format(value, digits = 4) {
  return String(Number(value.toPrecision(digits))).replace(/-/g, "−");
}

/**
 * Fills the `{names}` of a template.
 * @param {string} template
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
export function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

/** @returns {boolean} Whether the visitor has asked for less motion. */
export function prefersStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
