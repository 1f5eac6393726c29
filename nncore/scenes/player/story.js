/** The stepper's telling of a step: a sentence, the formula twice, the matrices or a chart, and the code. */

import { h, setHtml } from "./dom.js";
import { drawMatrix } from "./matrix.js";
import { preparePlot } from "./plot.js";

const SMALLEST = 0.72; // the scale below which numbers cannot be read from a distance

/**
 * @param {{steps: any[], code: Record<string, {place: string, html: string}>}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ steps, code }, box, host) {
  const [say, symbols, numbers] = [h("p.say"), h("div.symbols"), h("div.numbers")];
  const [row, canvas, listing] = [h("div.row"), h("canvas.fill"), h("div.listing.fill", { tabIndex: 0 })];
  const figure = h("div.figure", {}, row, h("div.chart.fill", {}, canvas), listing);
  const toggle = h("button.chip.code", {}, `‹/› ${host.scene.labels.code}`);
  toggle.onclick = () => {
    host.showingCode = !host.showingCode;
    host.draw();
  };
  box.append(say, h("div.formulas", {}, symbols, numbers, toggle), figure);

  /** @param {(string | import("./matrix.js").Matrix)[]} items */
  function drawFigure(items) {
    // Numbers give way to heat maps until the figure can be read: first in the operands, and then in the result.
    for (const crowded of [() => false, (item) => !item.result && item !== items.at(-1), () => true]) {
      const draw = (item) => drawMatrix(item, host.scene.colors, crowded(item));
      row.replaceChildren(
        ...items.map((item) => (typeof item === "string" ? h("span.operator", {}, item) : draw(item))),
      );
      row.style.scale = Math.min(1.25, figure.clientWidth / row.offsetWidth, figure.clientHeight / row.offsetHeight);
      if (row.style.scale >= SMALLEST) break;
    }
  }

  /** @param {string[]} names */
  function drawCode(names) {
    const blocks = names.flatMap((name) => [
      h("small", {}, code[name].place),
      h("pre", { innerHTML: code[name].html }),
    ]);
    listing.replaceChildren(...blocks);
  }

  /** @param {number} frame */
  function draw(frame) {
    const step = steps[frame];
    const plot = step.figure.series && step.figure;
    const showing = host.showingCode ? listing : plot ? canvas.parentElement : row;
    setHtml(say, step.say);
    setHtml(symbols, step.symbols);
    setHtml(numbers, step.numbers);
    toggle.ariaPressed = String(showing === listing);
    for (const child of figure.children) child.hidden = child !== showing;
    if (showing === listing) drawCode(step.code);
    else if (plot) preparePlot(host.concealed ? { ...plot, marks: [] } : plot, canvas, host)();
    else drawFigure(step.figure);
  }

  return { draw, latex: (frame) => steps[frame].latex };
}
