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

/**
 * Matches a canvas to its size on screen and clears it. The context counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D}
 */
export function fresh(canvas, width, height) {
  const ratio = window.devicePixelRatio;
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * ratio)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d");
  pen.reset();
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
