/** Redraws laid-out HTML as SVG, from where the browser has put each box and each line of text. */

import { boxOf, drawBox } from "./boxes.js";
import { h } from "./dom.js";
import { clip, ink, measure, round, tag, text } from "./svg.js";

const SVG_STYLES = `opacity stroke-width stroke-dasharray stroke-linejoin paint-order font-family font-size font-weight
  text-anchor dominant-baseline`.split(/\s+/);

/** @param {Text} node @returns {{words: string, rectangle: DOMRect}[]} Its lines, less the spaces at their ends. */
function lines(node) {
  const range = new Range();
  const span = (start, end) => (range.setStart(node, start), range.setEnd(node, end), range);
  const wraps = span(0, node.length).getClientRects().length > 1;
  const found = [];
  for (const { 0: piece, index } of node.data.matchAll(wraps ? /\S\p{M}*/gu : /\S(.*\S)?/gsu)) {
    const end = index + piece.length;
    const rectangle = [...span(index, end).getClientRects()].at(-1);
    if (!rectangle) continue;
    if (Math.abs(rectangle.y - found.at(-1)?.rectangle.y) < rectangle.height / 2) found.at(-1).end = end;
    else found.push({ start: index, end, rectangle });
  }
  return found.map(({ start, end }) => ({
    words: node.data.slice(start, end),
    rectangle: span(start, end).getBoundingClientRect(),
  }));
}

/** @param {Text} node @param {CSSStyleDeclaration} style @param {number} scale @returns {string} */
function drawText(node, style, scale) {
  const { fontFamily: family, fontWeight: weight, fontStyle, fontSize, color, whiteSpace } = style;
  const font = { size: scale * parseFloat(fontSize), family, weight, style: fontStyle };
  const metrics = measure(`${fontStyle} ${weight} ${fontSize} ${family}`);
  const baseline = metrics.fontBoundingBoxAscent / (metrics.fontBoundingBoxAscent + metrics.fontBoundingBoxDescent);
  const drawn = lines(node).map(({ words, rectangle: { x, y, height } }) => {
    const shown = whiteSpace.startsWith("pre") ? words : words.replace(/[ \t\n]+/g, " ");
    return text(shown, font, { x, y: y + baseline * height, ...ink("fill", color) });
  });
  return drawn.join("");
}

/**
 * @param {HTMLCanvasElement & {pen?: import("./pen.js").Pen}} canvas
 * @param {import("./boxes.js").Box} box
 * @param {CSSStyleDeclaration} style
 * @returns {string} What a pen wrote for it, or else its pixels.
 */
function drawCanvas(canvas, { x, y, width, height }, style) {
  if (canvas.pen) return tag("g", { transform: `translate(${round(x)} ${round(y)})` }, canvas.pen.svg);
  // Many viewers blur a picture that they stretch, so one with sharp pixels is enlarged here.
  const sharp = style.imageRendering === "pixelated";
  const enlarged = (count, size) => count * (sharp ? Math.ceil((2 * size) / count) : 1);
  const copy = h("canvas", { width: enlarged(canvas.width, width), height: enlarged(canvas.height, height) });
  const pen = copy.getContext("2d", { willReadFrequently: true });
  Object.assign(pen, { imageSmoothingEnabled: false }).drawImage(canvas, 0, 0, copy.width, copy.height);
  return tag("image", { x, y, width, height, preserveAspectRatio: "none", "xlink:href": copy.toDataURL() });
}

/** @param {SVGSVGElement} svg @param {import("./boxes.js").Box} box @returns {string} It, with its styles built in. */
function drawSvg(svg, { x, y, width, height }) {
  const copy = svg.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((part, at) => {
    const style = getComputedStyle(part);
    const paints = ["stroke", "fill"].map((name) =>
      style[name] === "none" ? { fill: "none" } : ink(name, style[name]),
    );
    const others = Object.fromEntries(SVG_STYLES.map((name) => [name, style.getPropertyValue(name)]));
    for (const [name, value] of Object.entries(Object.assign(others, ...paints))) {
      if (value !== undefined) copies[at].setAttribute(name, value);
    }
  });
  for (const [name, value] of Object.entries({ x, y, width, height })) copy.setAttribute(name, round(value));
  return new XMLSerializer().serializeToString(copy);
}

/**
 * What CSS adds before and after an element cannot be measured, so real elements take its place.
 * @param {HTMLElement} root
 * @returns {() => void} Undoes it.
 */
function embody(root) {
  const found = [...root.querySelectorAll("*")].flatMap((element) =>
    Object.entries({ "::before": "prepend", "::after": "append" }).flatMap(([pseudo, insert]) => {
      const style = getComputedStyle(element, pseudo);
      const words = style.content.match(/^"(.*?)"/)?.[1];
      if (words === undefined) return [];
      const body = h("span", {}, words);
      for (const name of style) body.style.setProperty(name, style.getPropertyValue(name));
      return [{ element, insert, body }];
    }),
  );
  for (const { element, insert, body } of found) {
    element[insert](body);
    element.classList.add("embodied");
  }
  return () => {
    for (const { element, body } of found) {
      body.remove();
      element.classList.remove("embodied");
    }
  };
}

/**
 * @param {HTMLElement} root
 * @returns {string} SVG elements, in the window's coordinates.
 */
export function toVectors(root) {
  /** What has a z-index, and so is drawn last. @type {{z: number, svg: string}[]} */
  const raised = [];

  /** @param {Element} element @param {number} outerScale @returns {string} */
  function draw(element, outerScale) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.visibility === "hidden") return "";
    const scale = outerScale * (parseFloat(style.scale) || 1);
    const box = boxOf(element.getBoundingClientRect(), style, scale);
    if (style.rotate !== "none") return drawTurned(box, style, scale);
    const pieces = [...element.getClientRects()].map((piece) => drawBox(boxOf(piece, style, scale), style, scale));
    const inside = contents(element, box, style, scale);
    let svg = pieces.join("") + (style.overflow === "visible" ? inside : clip(tag("rect", box), inside));
    if (style.opacity < 1) svg = tag("g", { opacity: style.opacity }, svg);
    if (!(style.zIndex > 0)) return svg;
    raised.push({ z: Number(style.zIndex), svg });
    return "";
  }

  /** @param {Element} element @param {import("./boxes.js").Box} box @param {CSSStyleDeclaration} style @param {number} scale */
  function contents(element, box, style, scale) {
    if (element.localName === "canvas") return box.width && box.height ? drawCanvas(element, box, style) : "";
    if (element.localName === "svg") return drawSvg(element, box);
    const drawn = [...element.childNodes].map((node) =>
      node instanceof Text ? drawText(node, style, scale) : node instanceof Element ? draw(node, scale) : "",
    );
    return drawn.join("");
  }

  const undo = embody(root);
  const flat = draw(root, 1);
  undo();
  return [flat, ...raised.sort((one, other) => one.z - other.z).map(({ svg }) => svg)].join("");
}

/**
 * An empty element that is rotated, such as an arrowhead.
 * @param {import("./boxes.js").Box} around @param {CSSStyleDeclaration} style @param {number} scale
 * @returns {string}
 */
function drawTurned(around, style, scale) {
  const [width, height] = [style.width, style.height].map((size) => scale * parseFloat(size));
  const centre = [around.x + around.width / 2, around.y + around.height / 2].map(round);
  const degrees = parseFloat(style.rotate) * (style.rotate.endsWith("rad") ? 180 / Math.PI : 1);
  const box = boxOf({ x: -width / 2, y: -height / 2, width, height }, style, scale);
  return tag("g", { transform: `translate(${centre}) rotate(${round(degrees)})` }, drawBox(box, style, scale));
}
