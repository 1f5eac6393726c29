/** Stand-ins for a canvas's context and for Path2D, which write SVG. They have only what the panels use. */

import { clip, ink, measure, round, tag, text } from "./svg.js";

const FARTHEST = 1e5; // other renderers lose a line that ends much further out

export class Path {
  constructor(d = "") {
    this.d = d;
  }

  /** @param {string} command @param {...number} point Passed over unless it is finite, as a canvas does. */
  add(command, ...point) {
    if (!point.every(Number.isFinite)) return;
    this.d += (this.d ? command : "M") + point.map((at) => round(Math.max(-FARTHEST, Math.min(at, FARTHEST))));
  }

  moveTo = (x, y) => this.add("M", x, y);
  lineTo = (x, y) => this.add("L", x, y);
  closePath = () => (this.d &&= `${this.d}Z`);

  rect(x, y, width, height) {
    this.moveTo(x, y);
    this.d += `h${round(width)}v${round(height)}h${round(-width)}Z`;
    return this;
  }

  /** Only whole circles. */
  arc(x, y, radius) {
    const r = round(radius);
    this.moveTo(x - r, y);
    this.d += `a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0Z`;
  }
}

export class Pen extends Path {
  svg = "";
  saved = [];
  fillStyle = "#000";
  strokeStyle = "#000";
  globalAlpha = 1;
  lineWidth = 1;
  dash = [];
  font = "10px sans-serif";
  textAlign = "left";
  textBaseline = "alphabetic";
  /** Applies the clip and the scale in force. @type {(svg: string) => string} */
  wrap = (svg) => svg;

  beginPath = () => (this.d = "");
  setLineDash = (dash) => (this.dash = dash);
  measureText = (words) => measure(this.font, this.textBaseline, words);
  save = () => this.saved.push({ ...this });
  restore = () => Object.assign(this, this.saved.pop(), { svg: this.svg, d: this.d });

  clip() {
    const { wrap, d } = this;
    this.wrap = (svg) => wrap(clip(tag("path", { d }), svg));
  }

  scale(across, down) {
    const { wrap } = this;
    this.wrap = (svg) => wrap(tag("g", { transform: `scale(${across} ${down})` }, svg));
  }

  filling = () => ink("fill", this.fillStyle, this.globalAlpha);
  stroking = () => ({
    ...ink("stroke", this.strokeStyle, this.globalAlpha),
    "stroke-width": this.lineWidth,
    "stroke-linecap": this.lineCap,
    "stroke-linejoin": this.lineJoin,
    "stroke-dasharray": this.dash.map(round).join(" ") || undefined,
  });

  /** @param {Path} path @param {object} paint */
  draw({ d }, paint) {
    if (d && this.globalAlpha) this.svg += this.wrap(tag("path", { d, ...paint }));
  }

  /** @param {string} words @param {number} x @param {number} y @param {object} paint */
  write(words, x, y, paint) {
    const [, weight, size, family] = this.font.match(/^(?:(\w+) )?([\d.]+)px (.+)/);
    const ascent = (baseline) => measure(this.font, baseline).actualBoundingBoxAscent;
    const anchor = { center: "middle", right: "end" }[this.textAlign];
    const place = { x, y: y + ascent("alphabetic") - ascent(this.textBaseline), "text-anchor": anchor };
    this.svg += this.wrap(text(String(words), { size: Number(size), family, weight }, { ...place, ...paint }));
  }

  fill = (path = this) => this.draw(path, this.filling());
  stroke = (path = this) => this.draw(path, this.stroking());
  fillRect = (...place) => this.fill(new Path().rect(...place));
  strokeRect = (...place) => this.stroke(new Path().rect(...place));
  fillText = (words, x, y) => this.write(words, x, y, this.filling());
  strokeText = (words, x, y) => this.write(words, x, y, { ...this.stroking(), "stroke-linejoin": "round" });

  /** Only a backdrop of the same size, drawn by another of these. @param {{pen: Pen}} backdrop */
  drawImage({ pen }) {
    this.svg += this.wrap(pen.svg);
  }
}
