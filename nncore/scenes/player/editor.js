/** A form whose boxes Python reads after every key. What is being typed stays here, whatever Python has seen of it. */

/** @typedef {{html: string, isShaped: boolean, texts: Record<string, string>, faults: Record<string, string>, turn: number}} Spec */

/**
 * @param {Spec} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create(spec, box, host) {
  let { texts, turn } = spec;
  let html;
  const controls = () => [...box.querySelectorAll("input, select")];
  const focused = () => controls().find((control) => control === box.getRootNode().activeElement);

  /** @param {HTMLInputElement} control @param {boolean} isDone Whether a matrix in it can be spread out. */
  function send({ name, value }, isDone) {
    texts = { ...texts, [name]: value };
    host.send?.("type", { texts, turn: ++turn, typing: isDone ? null : name });
  }

  /** Lights up the edge of the weight that is being typed. */
  function point() {
    for (const edge of host.root.querySelectorAll("[data-box]"))
      edge.classList.toggle("pointed", edge.dataset.box === focused()?.name);
  }

  /** @param {Spec} next */
  function update(next) {
    const { name, selectionStart, selectionEnd } = focused() ?? {};
    if (next.turn >= turn) ({ texts, turn } = next);
    if (next.html !== html && (next.isShaped || !html)) box.innerHTML = html = next.html;
    for (const note of box.querySelectorAll("em")) note.replaceChildren();
    for (const control of controls()) {
      const [text, fault] = [texts[control.name] ?? "", next.faults[control.name]];
      if (control.value !== text) control.value = text;
      if (control.name === name && control !== focused()) {
        control.focus();
        control.setSelectionRange?.(selectionStart, selectionEnd);
      }
      control.ariaInvalid = String(Boolean(fault));
      const note = fault && control.closest(".field").querySelector("em");
      if (note && !note.hasChildNodes()) Object.assign(note, { innerHTML: fault, role: "alert" });
    }
  }

  box.oninput = ({ target }) => send(target, false);
  box.onchange = ({ target }) => target.ariaInvalid === "true" && send(target, true);
  box.onpaste = (event) => {
    const { target } = event;
    if (!target.matches("td input")) return;
    event.preventDefault();
    const text = event.clipboardData.getData("text").trim().replace(/\r?\n/g, "↵");
    if (/[\s,;↵[]/.test(text)) target.value = text;
    else target.setRangeText(text, target.selectionStart, target.selectionEnd, "end");
    send(target, true);
  };
  box.onkeydown = (event) => {
    event.stopPropagation(); // letters are not the page's shortcuts
    const next = event.key === "Enter" && controls()[controls().indexOf(event.target) + 1];
    if (next) next.focus();
  };
  box.addEventListener("focusin", ({ target }) => {
    target.select?.();
    point();
  });
  box.addEventListener("focusout", point);
  update(spec);
  const isFree = matchMedia("(hover: hover)").matches && !document.activeElement?.matches("input");
  if (host.send && isFree) controls()[0].focus({ preventScroll: true });
  return { draw: () => queueMicrotask(point), update };
}
