/** Printing: a slide for each step, or a flowing document, in the place of the whole page. */

import { h } from "./dom.js";
import { apart, HEIGHT, slides, WIDTH } from "./slides.js";

const FEW_FRAMES = 40; // a film of more prints only the frame that is showing

/** @param {string} page The declarations of `@page`. @returns {string} */
const pageStyles = (page) => `
  @media screen { [data-printout] { display: none !important; } }
  @media print {
    @page { ${page} }
    html, body { all: initial !important; display: block !important; background: #fff !important; }
    body > :not([data-printout]) { display: none !important; }
  }`;

/** @type {import("./player.js").Player | null} The one whose button was pressed. */
let asked = null;
/** @type {HTMLElement | null} */
let printout = null;

/** @param {import("./player.js").Scene} scene @returns {boolean} */
function isPaper({ frames, style }) {
  return frames === 1 && style.split(" ").includes("paper");
}

/** @param {import("./player.js").Player} player @returns {HTMLElement} */
function layOut(player) {
  const { scene } = player;
  const paper = isPaper(scene);
  const frames = scene.fps && scene.frames > FEW_FRAMES ? [player.frame] : [...Array(scene.frames).keys()];
  const pages = paper
    ? [player.stage.cloneNode(true)]
    : slides(player, frames).map((svg) => h("div", { innerHTML: svg }));
  const { place, root } = apart(player, paper ? "flowing" : "deck");
  root.append(...pages);
  place.dataset.printout = "";
  place.append(
    h("style", {}, pageStyles(paper ? "size: portrait; margin: 16mm" : `size: ${WIDTH}px ${HEIGHT}px; margin: 0`)),
  );
  return place;
}

function clear() {
  printout?.remove();
  asked = printout = null;
}

/** @param {import("./player.js").Player} player */
export function print(player) {
  clear();
  asked = player;
  window.print();
}

/**
 * @param {import("./player.js").Player} player
 * @param {boolean} ownsPage Whether the browser's own Print command is meant for it.
 * @returns {() => void} Stops listening.
 */
export function listenForPrinting(player, ownsPage) {
  function prepare() {
    if (printout || !player.scene || !player.root.offsetWidth) return;
    const meant = asked ? asked === player : ownsPage && (player.isSteered() || isPaper(player.scene));
    if (meant) printout = layOut(player);
  }

  const listening = new AbortController();
  addEventListener("beforeprint", prepare, { signal: listening.signal });
  addEventListener("afterprint", clear, { signal: listening.signal });
  return () => {
    listening.abort();
    clear();
  };
}
