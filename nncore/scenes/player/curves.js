/** A panel with a chart: one that fills in as the frames go by, or a different one for each frame. */

import { h } from "./dom.js";
import { preparePlot } from "./plot.js";

/**
 * @param {{plots: import("./plot.js").Plot | import("./plot.js").Plot[]}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ plots }, box, host) {
  const canvas = h("canvas.fill", { role: "img", ariaLabel: [plots].flat()[0].y });
  box.append(canvas);
  if (Array.isArray(plots)) return { draw: (frame) => preparePlot(plots[frame], canvas, host)() };
  let drawAt;
  return {
    resize: () => (drawAt = preparePlot(plots, canvas, host)),
    draw: (frame) => drawAt(host.scene.times?.[frame]),
  };
}
