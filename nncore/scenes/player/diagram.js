/** The stepper's network: a number in each unit, δ beneath it, and arrows on the edges in play. */

import { h, setHtml } from "./dom.js";
import { Net, place } from "./net.js";

const LABEL_SHARES = [0.3, 0.38, 0.22, 0.46, 0.54, 0.14, 0.62, 0.7]; // of an edge's length, the best first

/**
 * @typedef {object} Step
 * @property {number} board
 * @property {number[]} withValue
 * @property {number[]} withDelta
 * @property {number[]} focus
 * @property {number[]} dropped
 * @property {[number, string][]} sums
 * @property {number[]} lit
 * @property {[number, string][]} labels
 * @property {"plain" | "delta"} tone
 * @property {"forward" | "delta" | "both"} [flow]
 * @property {"value" | "delta" | "labels"} [asks]
 * @property {Float32Array} [weights]
 * @property {boolean} cost
 */

/**
 * @param {{net: import("./net.js").NetSpec, steps: Step[], boards: any[], titles: string[], editInput?: object}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create(spec, box, host) {
  const { units, edges, words } = spec.net;
  let board;
  let radius;
  let scrolls;
  const net = new Net(spec.net, box, host, (at) => {
    const { layer, index, name } = units[at];
    if (host.holdsBack && layer > 1) return null;
    const where = { time: board.time, example: board.example, j: index };
    const input = layer === 1 && index > 0 && board.editable && spec.editInput;
    return {
      html: (name && `${name}<br>`) + board.tips[at],
      hint: words.edit,
      edit: input && { settings: spec.editInput, place: where, value: board.inputs[at] },
    };
  });
  const parts = net.units.map((unit, at) => {
    const { layer, symbol, name } = units[at];
    const [value, delta, target] = [h("span.value"), h("span.error"), h("span")];
    const side = h(layer === 1 ? "span.side.left" : "span.side", {}, h("span.name", { innerHTML: name }), target);
    unit.classList.toggle("input", layer === 1);
    const tag = h("span.tag", {}, h("i", {}, `${words.delta} `), delta);
    unit.append(h("span.symbol", { innerHTML: symbol }), h("i.summed", {}, words.sum), value, tag, side);
    return { value, delta, tag, target };
  });
  const titles = spec.titles.map((title) => h("small.title", {}, title));
  const [marks, note, cost] = [h("div.marks"), h("small"), h("b")];
  box.style.setProperty("--rows", Math.max(...net.layers.map((layer) => layer.length)));
  box.style.setProperty("--layers", titles.length);
  box.append(marks, ...titles, h("div.note", {}, note, cost));

  function resize() {
    const named = (layer) => units.some((unit) => unit.layer === layer && unit.name.length > 2);
    const narrow = box.clientWidth < 30 * host.theme.em;
    const sides = { left: named(1) && !narrow ? 8.5 : 3, right: named(titles.length) && !narrow ? 8 : 6.2 };
    const { across, down } = net.arrange({ ...sides, top: 3.4, bottom: 0.4, pitch: titles.length > 5 ? 6.3 : 8.2 });
    const size = Math.min(4.3, down * 0.68, across * 0.72);
    scrolls = box.clientWidth > box.parentElement.clientWidth;
    radius = (size / 2) * host.theme.em;
    box.style.setProperty("--unit", `${size * host.theme.em}px`);
    box.classList.toggle("tight", down < 6.4 || across < 7);
    box.classList.toggle("low", down < size + 2.8 && across > size + 1.5);
    box.classList.toggle("crammed", across < size + 4);
    box.classList.toggle("narrow", narrow);
    titles.forEach((title, l) => {
      title.textContent = across < 3.8 ? l + 1 : spec.titles[l];
      place(title, net.columns[l], 2.5 * host.theme.em);
    });
  }

  /** A point on an edge, from 0 at one rim to 1 at the other. @param {number} edge @param {number} share */
  function along(edge, share) {
    const [x0, y0, x1, y1] = net.ends(edge);
    const rim = radius / Math.hypot(x1 - x0, y1 - y0);
    const t = rim + share * (1 - 2 * rim);
    return [x0 + t * (x1 - x0), y0 + t * (y1 - y0)];
  }

  /** An arrowhead that travels along an edge. @param {number} edge @param {string} tone @param {number} share */
  function arrow(edge, tone, share) {
    const [[x0, y0], [x, y]] = [along(edge, tone === "forward" ? 0 : 1), along(edge, share)];
    const style = `rotate:${Math.atan2(y - y0, x - x0)}rad;--trip:${-Math.hypot(x - x0, y - y0)}px`;
    return place(h(`i.arrow.${tone}`, { style }), x, y);
  }

  /** @param {Step} step @returns {HTMLElement[]} */
  function edgeMarks({ lit, labels, flow, tone, asks }) {
    const source = (edge) => units[edges[2 * edge]];
    // Among many edges, one arrow leaves each unit: along its most level edge.
    const rise = (edge) => Math.abs(net.ends(edge)[3] - net.ends(edge)[1]);
    const levellest = new Map([...lit].sort((a, b) => rise(b) - rise(a)).map((edge) => [source(edge), edge]));
    const sparse = lit.length > 12 ? [...levellest.values()] : lit;
    const back = flow === "both" ? sparse.filter((edge) => source(edge).layer > 1 && source(edge).index) : sparse;
    const far = labels.length ? 0.86 : 0.72;
    return [
      ...(flow && flow !== "delta" ? sparse.map((edge) => arrow(edge, "forward", far)) : []),
      ...(flow && flow !== "forward" ? back.map((edge) => arrow(edge, "delta", 1 - far)) : []),
      ...labels.map(([edge, text]) => {
        const label = h("span.label", {}, h(`span.${tone}.${asks === "labels" ? "result" : ""}`, {}, text));
        return place(label, ...along(edge, 0.5));
      }),
    ];
  }

  /** Slides each label along its edge until it covers nothing. One that finds no place is left out. @param {Step} step */
  function spreadLabels({ labels, flow }) {
    if (!labels.length) return;
    const origin = box.getBoundingClientRect();
    const measure = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x - origin.x + width / 2, y: y - origin.y + height / 2, width, height };
    };
    const elements = [...marks.querySelectorAll(".label")];
    const sizes = elements.map(measure);
    const taken = [...box.querySelectorAll(".value, .tag, .symbol")].map(measure).filter(({ width }) => width);
    const isClear = (one) => (other) =>
      Math.abs(one.x - other.x) > (one.width + other.width) / 2 ||
      Math.abs(one.y - other.y) > (one.height + other.height) / 2;
    const shares = LABEL_SHARES.map((share) => (flow === "delta" ? 1 - share : share));
    elements.forEach((label, at) => {
      const spots = shares.map((share) => along(labels[at][0], share)).map(([x, y]) => ({ ...sizes[at], x, y }));
      const free = spots.find((spot) => taken.every(isClear(spot)));
      if (!free) return label.remove();
      taken.push(free);
      place(label, free.x, free.y);
    });
  }

  /** @param {number} frame */
  function draw(frame) {
    const step = spec.steps[frame];
    const sums = new Map(step.sums);
    board = spec.boards[step.board];
    net.time = board.editable ? board.time : null;
    net.before = step.weights && board.weights;
    net.slopes = host.holdsBack ? null : { own: board.ownSlopes, whole: board.slopes };
    net.tip.hide();
    const everything = step.lit.length === board.weights.length && step.lit.length > 30;
    const lit = !everything && (step.lit.length || step.focus.length) ? new Set(step.lit) : null;
    net.drawEdges(
      step.weights ?? board.weights,
      lit,
      board.weights.length > 60 && !lit ? 0.35 : step.lit.length > 30 ? 0.6 : 1,
    );
    parts.forEach(({ value, delta, tag, target }, at) => {
      const [known, focus] = [step.withValue.includes(at), step.focus.includes(at)];
      const state = {
        known: known && !sums.has(at),
        sum: sums.has(at),
        focus,
        dropped: step.dropped.includes(at),
      };
      for (const [name, on] of Object.entries(state)) net.units[at].classList.toggle(name, on);
      value.textContent = sums.get(at) ?? (known ? board.values[at] : "");
      value.style.setProperty("--letters", value.textContent.length || 1);
      value.classList.toggle("result", focus && step.asks === "value");
      delta.textContent = board.deltas[at];
      tag.hidden = !step.withDelta.includes(at);
      delta.classList.toggle("result", focus && step.asks === "delta");
      setHtml(target, board.targets[at]);
    });
    marks.replaceChildren(...edgeMarks(step));
    spreadLabels(step);
    const stage = box.parentElement;
    if (step.focus.length && scrolls) stage.scrollLeft = net.points[step.focus[0]][0] - stage.clientWidth / 2;
    note.textContent = board.note;
    setHtml(cost, step.cost && !host.concealed ? board.cost : "");
  }

  return { resize, draw };
}
