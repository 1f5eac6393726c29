/** The note that explains what is pointed at. A click or a tap pins it, with a box for a new value. */

import { fill, h } from "./dom.js";

/**
 * @typedef {object} Tip
 * @property {string} html
 * @property {HTMLElement} [picture]
 * @property {number[]} [line] The ends of an edge to highlight.
 * @property {string} [hint] Shown if the value can be edited.
 * @property {{settings: Record<string, string>, place: Record<string, number>, value: number} | false} [edit]
 */

/**
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @param {(x: number, y: number, target: Element) => Tip | null} explain
 * @returns {{hide: () => void}}
 */
export function createTip(box, host, explain) {
  const note = h("div.tip", { hidden: true });
  const ruler = h("div.ruler", { hidden: true });
  let pinned = false;
  box.append(ruler, note);

  function hide() {
    note.hidden = ruler.hidden = true;
    pinned = false;
  }

  /** @param {Exclude<Tip["edit"], false>} edit @returns {HTMLElement} */
  function form({ settings, place, value }) {
    const input = h("input", { type: "number", step: "any", min: -1e6, max: 1e6, required: true });
    Object.assign(input, { value: Number(value.toPrecision(6)), ariaLabel: host.scene.labels.set });
    const onsubmit = (event) => {
      event.preventDefault();
      const values = { ...place, value: input.valueAsNumber };
      host.send("set", Object.fromEntries(Object.entries(settings).map(([name, text]) => [name, fill(text, values)])));
      hide();
    };
    const onkeydown = ({ key }) => {
      if (key === "Escape") hide();
    };
    return h("form", { onsubmit, onkeydown }, input, h("button.chip", {}, host.scene.labels.set));
  }

  /** @param {MouseEvent} event @param {boolean} pin */
  function show(event, pin) {
    const frame = box.getBoundingClientRect();
    const [x, y] = [event.clientX - frame.left, event.clientY - frame.top];
    const tip = event.target.closest("button") ? null : explain(x, y, event.target);
    hide();
    box.style.cursor = tip ? "pointer" : "";
    if (!tip) return;
    const editable = tip.edit && host.send;
    const action = editable ? (pin ? form(tip.edit) : h("small", {}, tip.hint)) : "";
    note.replaceChildren(tip.picture ?? "", h("div", { innerHTML: tip.html }), action);
    note.hidden = false;
    note.classList.toggle("pinned", pin);
    note.style.left = `${Math.max(0, Math.min(x + 12, frame.width - note.offsetWidth))}px`;
    note.style.top = `${y + 20 + note.offsetHeight < frame.height ? y + 20 : Math.max(0, y - 20 - note.offsetHeight)}px`;
    if (tip.line) {
      const [x0, y0, x1, y1] = tip.line;
      const turn = Math.atan2(y1 - y0, x1 - x0);
      ruler.style.cssText = `left:${x0}px;top:${y0}px;width:${Math.hypot(x1 - x0, y1 - y0)}px;rotate:${turn}rad`;
      ruler.hidden = false;
    }
    if (pin && editable) host.setPlaying(false);
    pinned = pin;
    note.querySelector("input")?.focus();
    note.querySelector("input")?.select();
  }

  box.onpointermove = (event) => pinned || show(event, false);
  box.onpointerleave = () => pinned || hide();
  box.onclick = (event) => note.contains(event.target) || show(event, true);
  return { hide };
}
