/** The menu that takes a step away: as a picture, as LaTeX, or on paper. */

import { h } from "./dom.js";
import { print } from "./print.js";
import { HEIGHT, slides, WIDTH } from "./slides.js";

const PNG_SCALE = 2;

/** @param {Blob} svg @returns {Promise<Blob>} */
async function rasterise(svg) {
  const image = h("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = h("canvas", { width: PNG_SCALE * WIDTH, height: PNG_SCALE * HEIGHT });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/**
 * @param {import("./player.js").Player} player
 * @param {HTMLElement} opener The button that opens it.
 * @returns {{element: HTMLElement, update: () => void}}
 */
export function createSaveMenu(player, opener) {
  const { labels } = player.scene;
  const menu = h("div.menu", { hidden: true, role: "group", ariaLabel: labels.save, "data-own-keys": "" });
  const element = h("div.saving", {}, opener, menu);
  const picture = () => new Blob(slides(player, [player.frame]), { type: "image/svg+xml" });
  let openedOn;

  /** @param {string} ending @param {Blob | Promise<Blob>} content */
  async function download(ending, content) {
    const words = [...(document.title.match(/[\p{L}\p{N}]+/gu) ?? []), player.time()];
    const href = URL.createObjectURL(await content);
    h("a", { href, download: `${words.join("-").toLowerCase()}.${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {string} label @param {() => void} action @returns {HTMLElement} */
  function item(label, action) {
    const onclick = () => {
      close();
      action();
    };
    return h("button", { onclick }, label);
  }

  /** Selected, for copying by hand: a page on plain http has no clipboard to write to. @param {string} latex */
  function showLatex(latex) {
    const source = h("textarea", { value: latex, readOnly: true, rows: 7, ariaLabel: labels.latex });
    menu.replaceChildren(
      source,
      item("↓ .tex", () => download("tex", new Blob([latex, "\n"], { type: "application/x-tex" }))),
    );
    source.focus();
    source.setSelectionRange(0, latex.length);
  }

  function open() {
    player.setPlaying(false);
    openedOn = player.frame;
    const latex = player.panels.map((panel) => panel.latex?.(player.frame)).find(Boolean);
    menu.replaceChildren(
      item(labels.png, () => download("png", rasterise(picture()))),
      item(labels.svg, () => download("svg", picture())),
      latex ? h("button", { onclick: () => showLatex(latex) }, labels.latex) : "",
      item(labels.print, () => print(player)),
    );
    menu.hidden = false;
    opener.ariaExpanded = "true";
    menu.firstChild.focus();
    addEventListener("pointerdown", closeIfOutside, true);
  }

  function close() {
    if (menu.hidden) return;
    if (menu.matches(":focus-within")) opener.focus({ preventScroll: true });
    menu.hidden = true;
    opener.ariaExpanded = "false";
    removeEventListener("pointerdown", closeIfOutside, true);
  }

  /** @param {PointerEvent} event */
  function closeIfOutside(event) {
    if (!event.composedPath().includes(element)) close();
  }

  opener.setAttribute("aria-expanded", "false");
  opener.onclick = () => (menu.hidden ? open() : close());
  element.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !element.contains(relatedTarget)) close();
  });
  element.onkeydown = (event) => {
    if (menu.hidden) return;
    event.stopPropagation(); // these are not the page's shortcuts
    if (event.key === "Escape") close();
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move || event.target.matches("textarea")) return;
    const items = [...menu.children];
    items.at((items.indexOf(event.target) + move) % items.length).focus();
    event.preventDefault();
  };
  return { element, update: () => player.frame === openedOn || close() };
}
