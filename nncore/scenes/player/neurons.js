/** A network with a picture inside each unit: what that unit computes across the plane. */

import { h } from "./dom.js";
import { Net, place } from "./net.js";
import { diverging, paint, piece } from "./pixels.js";

/**
 * @param {{net: import("./net.js").NetSpec, side: number, inputs: Int8Array, pictures: Int8Array, weights: Float32Array,
 *   unitTip: string, heads: string[], corner: string}} spec
 * @param {HTMLElement} box
 * @param {import("./player.js").Player} host
 * @returns {import("./player.js").Panel}
 */
export function create(spec, box, host) {
  const { side } = spec;
  const { units, edges, words } = spec.net;
  const palette = diverging(host.scene.colors.forward, host.scene.colors.forward);
  const pictured = units.flatMap((unit, at) => (unit.index ? [at] : []));
  const inputs = spec.inputs.length / side ** 2;
  const large = { canvas: h("canvas.large"), of: -1 };
  let frame = 0;

  /** @param {number} n Among the units that have a picture. @param {HTMLCanvasElement} canvas */
  function show(n, canvas) {
    const [source, index] =
      n < inputs ? [spec.inputs, n] : [spec.pictures, frame * (pictured.length - inputs) + n - inputs];
    paint(canvas, piece(source, side ** 2, index), side, palette);
  }

  const net = new Net(spec.net, box, host, (at) => {
    const { symbol, name, index } = units[at];
    if (!index) return { html: words.bias };
    show((large.of = pictured.indexOf(at)), large.canvas);
    return { html: `${symbol} ${name}<br><small>${spec.unitTip}</small>`, picture: large.canvas };
  });
  const canvases = pictured.map((at) => net.units[at].appendChild(h("canvas.fill")));
  const named = units.map(({ layer, name }) => layer === 1 && name);
  named.forEach(
    (name, at) => name && net.units[at].append(h("span.side.left", {}, h("span.name", { innerHTML: name }))),
  );
  const heads = spec.heads.map((html) => h("div.head", { innerHTML: html }));
  box.append(...heads, h("div.corner", { innerHTML: spec.corner }));

  function resize() {
    const { em } = host.theme;
    const longest = Math.max(0, ...named.map((name) => name.length ?? 0));
    const narrow = box.clientWidth < 22 * em && longest > 6;
    const crowded = box.clientWidth < 4.6 * em * heads.length;
    box.classList.toggle("crowded", crowded);
    const left = 1.8 + (narrow ? 0 : Math.min(5.4, 0.55 * longest + (longest ? 0.5 : 0)));
    const { across, down } = net.arrange({
      left,
      right: 1.9,
      top: heads.length ? (crowded ? 3.2 : 1.9) : 0,
      bottom: heads.length ? 1.2 : 0,
      pitch: 5,
    });
    box.style.setProperty("--unit", `${Math.min(3.5, down * 0.84, across * 0.6) * em}px`);
    box.classList.toggle("narrow", narrow);
    heads.forEach((head, l) => place(head, net.columns[l], 0.9 * em));
    for (let n = 0; n < inputs; n++) show(n, canvases[n]);
  }

  /** @param {number} now */
  function draw(now) {
    frame = now;
    net.time = host.time();
    net.drawEdges(piece(spec.weights, edges.length / 2, frame), null, 0.6);
    for (let n = inputs; n < canvases.length; n++) show(n, canvases[n]);
    if (large.canvas.isConnected) show(large.of, large.canvas);
  }

  return { resize, draw };
}
