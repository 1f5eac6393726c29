/** A panel with a chart: one that fills in as the frames go by, or a different one for each frame. */

import { h } from "./dom.js";
import { preparePlot } from "./plot.js";

/**
 * @param {{plot?: import("./plot.js").Plot, plots?: import("./plot.js").Plot[]}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create({ plot, plots }, box, host) {
  const canvas = h("canvas.fill", { role: "img", ariaLabel: (plot ?? plots[0]).y });
  box.append(canvas);
  if (plots) return { draw: (frame) => preparePlot(plots[frame], canvas, host)() };
  let drawAt;
  return {
    resize: () => (drawAt = preparePlot(plot, canvas, host)),
    draw: (frame) => drawAt(host.scene.times?.[frame]),
  };
}
