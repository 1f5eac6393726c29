/** An element's own box as SVG: its background, stripes, borders, outline, rings and strokes through its text. */

import { clip, ink, resolve, round, tag } from "./svg.js";

/** @typedef {{x: number, y: number, width: number, height: number, rx: number}} Box */

const SIDES = ["Top", "Right", "Bottom", "Left"];
const COLORED = /(\w+\([^()]*\))([^,]*)/g; // a computed colour, and the lengths after it

/** @param {string} css Such as "2px" or "calc(25% - 2px)". @param {number} whole What 100% is. @returns {number} */
function length(css, whole) {
  const terms = [...css.replaceAll("- ", "-").matchAll(/(-?[\d.]+)(px|%)/g)];
  return terms.reduce((sum, [, amount, unit]) => sum + amount * (unit === "%" ? whole / 100 : 1), 0);
}

/** @param {DOMRect} rectangle @param {CSSStyleDeclaration} style @param {number} scale @returns {Box} */
export function boxOf({ x, y, width, height }, style, scale) {
  const rx = Math.min(scale * length(style.borderTopLeftRadius, width / scale), width / 2, height / 2);
  return { x, y, width, height, rx };
}

/** @param {Box} box @param {number} by @returns {Box} */
function grown({ x, y, width, height, rx }, by) {
  const [across, down] = [width, height].map((size) => Math.max(0, size + 2 * by));
  return { x: x - by, y: y - by, width: across, height: down, rx: rx && Math.max(0, rx + by) };
}

/** @param {string} color @param {number} width @param {string} [kind] @returns {object} Attributes. */
function line(color, width, kind) {
  const dashes = kind === "dashed" ? `${round(3 * width)} ${round(2 * width)}` : undefined;
  return { ...ink("stroke", color), "stroke-width": width, "stroke-dasharray": dashes };
}

/** @param {Box} box @param {CSSStyleDeclaration} style @returns {string} */
function background(box, { backgroundColor, clipPath }) {
  if (!resolve(backgroundColor).alpha) return "";
  if (!clipPath.startsWith("polygon")) return tag("rect", { ...box, ...ink("fill", backgroundColor) });
  const corners = clipPath.split(",").map((corner) => corner.trim().split(" "));
  const points = corners.map(([x, y]) => [box.x + length(x, box.width), box.y + length(y, box.height)].map(round));
  return tag("polygon", { points: points.join(" "), ...ink("fill", backgroundColor) });
}

/** A gradient of sharp bands. @param {Box} box @param {string} gradient @param {number} scale @returns {string} */
function stripes(box, gradient, scale) {
  if (!gradient.includes("linear-gradient")) return "";
  const turn = gradient.includes("to right") ? 0 : (gradient.match(/([\d.]+)deg/)?.[1] ?? 180) - 90;
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part((turn * Math.PI) / 180)));
  const [long, wide] = [box.width * cos + box.height * sin, box.width * sin + box.height * cos];
  let period = 0;
  const bands = [...gradient.matchAll(COLORED)].map(([, color, end]) => {
    const start = period;
    period = Math.max(start, scale * length(end, long / scale));
    return { color, start, width: period - start };
  });
  const count = gradient.startsWith("repeating") && period >= 1 ? Math.ceil(long / period) : 1;
  const paths = bands.map(({ color, start, width }) => {
    const shape = `h${round(width)}v${round(wide)}h${round(-width)}Z`;
    const band = (_, n) => `M${round(start + n * period - long / 2)} ${round(-wide / 2)}${shape}`;
    return width ? tag("path", { d: Array.from({ length: count }, band).join(""), ...ink("fill", color) }) : "";
  });
  const transform = `translate(${round(box.x + box.width / 2)} ${round(box.y + box.height / 2)}) rotate(${turn})`;
  return clip(tag("rect", box), tag("g", { transform }, paths.join("")));
}

/** @param {Box} box @param {CSSStyleDeclaration} style @param {number} scale @returns {string} */
function borders(box, style, scale) {
  const widths = SIDES.map((side) => scale * parseFloat(style[`border${side}Width`]));
  const paint = (at) => line(style[`border${SIDES[at]}Color`], widths[at], style[`border${SIDES[at]}Style`]);
  if (widths.every((width) => width && width === widths[0])) {
    return tag("rect", { ...grown(box, -widths[0] / 2), ...paint(0) });
  }
  // A side on its own takes both of its corners, which makes a matrix's bracket.
  const sides = widths.map((thickness, at) => {
    if (!thickness) return "";
    const { x, y, width, height, rx } = grown(box, -thickness / 2);
    const [left, top] = [at === 1 ? x + width : x, at === 2 ? y + height : y];
    const [r, bend] = [round(rx), round(at === 0 || at === 3 ? rx : -rx)];
    const d =
      at % 2
        ? `M${round(left + bend)} ${round(top)}q${-bend} 0 ${-bend} ${r}v${round(height - 2 * r)}q0 ${r} ${bend} ${r}`
        : `M${round(left)} ${round(top + bend)}q0 ${-bend} ${r} ${-bend}h${round(width - 2 * r)}q${r} 0 ${r} ${bend}`;
    return tag("path", { d, ...paint(at) });
  });
  return sides.join("");
}

/** Shadows that only spread. @param {Box} box @param {string} shadows @param {number} scale @returns {string} */
function rings(box, shadows, scale) {
  const drawn = [...shadows.matchAll(COLORED)].reverse().map(([, color, lengths]) => {
    const spread = scale * parseFloat(lengths.trim().split(" ")[3]);
    const ring = grown(box, (lengths.includes("inset") ? -spread : spread) / 2);
    return spread ? tag("rect", { ...ring, ...line(color, spread) }) : "";
  });
  return drawn.join("");
}

/** @param {Box} box @param {CSSStyleDeclaration} style @param {number} scale @returns {string} */
function decoration({ x, y, width, height }, { textDecorationLine, textDecorationColor, fontSize }, scale) {
  const level = { overline: 0.05, "line-through": 0.52, underline: 0.9 }[textDecorationLine];
  const d = `M${round(x)} ${round(y + level * height)}h${round(width)}`;
  return level ? tag("path", { d, ...line(textDecorationColor, (scale * parseFloat(fontSize)) / 12) }) : "";
}

/**
 * @param {Box} box
 * @param {CSSStyleDeclaration} style
 * @param {number} scale By which the element is enlarged, with its ancestors.
 * @returns {string}
 */
export function drawBox(box, style, scale) {
  const outline = style.outlineStyle === "none" ? 0 : scale * parseFloat(style.outlineWidth);
  return (
    background(box, style) +
    stripes(box, style.backgroundImage, scale) +
    rings(box, style.boxShadow, scale) +
    borders(box, style, scale) +
    decoration(box, style, scale) +
    (outline
      ? tag("rect", { ...grown(box, outline / 2), ...line(style.outlineColor, outline, style.outlineStyle) })
      : "")
  );
}
