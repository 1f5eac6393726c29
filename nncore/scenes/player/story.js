/** The stepper's telling of a step: a sentence, the formula twice, the matrices or a chart, why, and the code. */

import { h, setHtml } from "./dom.js";
import { createGuess } from "./guess.js";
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
  const reason = h("div.reason.fill", { tabIndex: 0 });
  const figure = h("div.figure", {}, row, h("div.chart.fill", {}, canvas), listing, reason);
  const [why, toggle] = [aside("why", host.scene.labels.why), aside("code", `‹/› ${host.scene.labels.code}`)];
  const guess = createGuess(host);
  box.append(say, h("div.formulas", {}, symbols, numbers, guess.element, h("div.asides", {}, why, toggle)), figure);

  /** A button that puts something in the figure's place, from step to step. @param {string} name @param {string} label */
  function aside(name, label) {
    const onclick = () => {
      host.aside = host.aside === name ? null : name;
      host.draw();
    };
    return h(`button.chip.${name}`, { onclick }, label);
  }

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
    const blocks = names.map((name) =>
      h("div", {}, h("small", {}, code[name].place), h("pre", { innerHTML: code[name].html })),
    );
    listing.replaceChildren(...blocks);
  }

  /** @param {number} frame */
  function draw(frame) {
    const step = steps[frame];
    const plot = step.figure.series && step.figure;
    const showing = { code: listing, why: step.why && reason }[host.aside] || (plot ? canvas.parentElement : row);
    setHtml(say, step.say);
    setHtml(symbols, step.symbols);
    setHtml(numbers, step.numbers);
    guess.draw(step.question);
    toggle.ariaPressed = String(showing === listing);
    Object.assign(why, { ariaPressed: String(showing === reason), hidden: !step.why });
    for (const child of figure.children) child.hidden = child !== showing;
    if (showing === listing) drawCode(step.code);
    else if (showing === reason) setHtml(reason, step.why);
    else if (plot) preparePlot(host.concealed ? { ...plot, marks: [] } : plot, canvas, host)();
    else drawFigure(step.figure);
  }

  return { draw, latex: (frame) => steps[frame].latex };
}
