/** Frames as SVG slides. A second player draws them, unseen, so the one on the screen is never disturbed. */

import { drawingWith, h } from "./dom.js";
import { Path, Pen } from "./pen.js";
import { tag } from "./svg.js";
import { toVectors } from "./vectors.js";

export const [WIDTH, HEIGHT] = [1280, 720];

/**
 * Adds to the document a place that has the player's styles, less those for phones, and none of the page's.
 * @param {import("./player.js").Player} player
 * @param {string} kind A class from save.css.
 * @returns {{place: HTMLElement, root: HTMLElement}} And in it an empty player, light on white.
 */
export function apart(player, kind) {
  const { scene } = player;
  const place = document.body.appendChild(h("div", { style: "all: initial; display: block" }));
  const root = h("div", { className: `player ${scene.style} offline apart ${kind}`, lang: scene.language });
  root.style.cssText = player.root.style.cssText;
  const styles = [...player.root.getRootNode().querySelectorAll("style")]
    .filter(({ textContent }) => textContent.includes(".player"))
    .map(({ textContent }) => h("style", { textContent }));
  place.attachShadow({ mode: "open" }).append(...styles, root);
  for (const rule of styles.flatMap(({ sheet }) => [...sheet.cssRules])) {
    if (rule.media?.mediaText.includes("max-width")) rule.media.mediaText = "not all";
  }
  return { place, root };
}

/**
 * @param {import("./player.js").Player} player
 * @param {number[]} frames
 * @returns {string[]} An SVG document for each.
 */
export function slides(player, frames) {
  const { place, root } = apart(player, "slide");
  Object.assign(root.style, { width: `${WIDTH}px`, height: `${HEIGHT}px` });
  const boxes = player.scene.panels.map((panel) => player.createBox(panel));
  const stage = root.appendChild(h("div.stage", {}, ...boxes));
  const idle = { transport: null, link: null, send: null, playing: false, predicting: false, concealed: false };
  const twin = Object.assign(Object.create(player), idle, { root, stage, frame: frames[0] });
  const sizes = () => boxes.map((box) => [box.clientWidth, box.clientHeight]).join();

  /** @param {number} frame @returns {string} */
  function slide(frame) {
    const before = sizes();
    twin.frame = frame;
    twin.draw();
    if (sizes() !== before) twin.resize();
    const { x, y } = root.getBoundingClientRect();
    const attributes = {
      xmlns: "http://www.w3.org/2000/svg",
      "xmlns:xlink": "http://www.w3.org/1999/xlink",
      "xml:lang": player.scene.language,
      width: WIDTH,
      height: HEIGHT,
      viewBox: `${x} ${y} ${WIDTH} ${HEIGHT}`,
    };
    return tag("svg", attributes, toVectors(root));
  }

  try {
    return drawingWith({ Pen, Path }, () => {
      twin.panels = player.modules.map((module, at) => module.create(player.scene.panels[at], boxes[at], twin));
      twin.resize(); // which draws the words, and so settles the room that the pictures have
      twin.resize();
      return frames.map(slide);
    });
  } finally {
    place.remove();
  }
}
