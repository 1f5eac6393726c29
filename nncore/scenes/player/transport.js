/** The buttons and the scrubber under the picture. */

import { h, setHtml } from "./dom.js";
import { createSaveMenu } from "./save.js";

const ICONS = {
  first: "M6 5v14h2.5V5zM19 5 9 12l10 7z",
  back: "m11 4 1.8 1.8-4.9 4.9H21v2.6H7.9l4.9 4.9L11 20l-8-8z",
  next: "m13 4-1.8 1.8 4.9 4.9H3v2.6h13.1l-4.9 4.9L13 20l8-8z",
  play: "M8 5v14l11-7z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  save: "M10.8 4h2.4v7.2l2.6-2.6 1.7 1.7-5.5 5.5-5.5-5.5 1.7-1.7 2.6 2.6zM5 17.6h14V20H5z",
};
const SPEEDS = [1, 0.5, 0.25, 2];

/**
 * @param {import("./player.js").Player} player
 * @returns {{element: HTMLElement, update: () => void}}
 */
export function createTransport(player) {
  const { labels, frames, phases, captions, asks, ambient } = player.scene;

  /** @param {HTMLElement} button @param {string} name */
  function dress(button, name) {
    setHtml(button, `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`);
    button.title = button.ariaLabel = labels[name];
    return button;
  }

  /** @param {string} name @param {() => void} [onclick] */
  const button = (name, onclick) => dress(h(`button.icon.${name}`, { onclick }), name);
  const play = button("play", () => player.toggle());
  const speed = h("button.chip.speed", { title: labels.speed });
  speed.onclick = () => {
    player.speed = SPEEDS[(SPEEDS.indexOf(player.speed) + 1) % SPEEDS.length];
    update();
  };
  const predict = h("button.chip.predict", { onclick: () => player.setPredicting(!player.predicting) }, labels.predict);
  const scrubber = h("input.scrubber", { type: "range", min: 0, max: frames - 1, ariaLabel: labels.scrubber });
  scrubber.oninput = () => player.go(Number(scrubber.value));
  const names = phases.map(({ name, start }, at) => {
    const length = (phases[at + 1]?.start ?? frames) - start;
    return h("button.phase", { style: `flex-grow: ${length}`, title: name, onclick: () => player.go(start) }, name);
  });
  const count = h("span.count");
  const spoken = h("div.spoken", { "aria-live": "polite", "aria-atomic": "true" });
  const saving = ambient ? null : createSaveMenu(player, button("save"));

  function update() {
    const { frame, playing, scene } = player;
    saving?.update();
    dress(play, playing ? "pause" : "play");
    scrubber.value = frame;
    scrubber.style.setProperty("--done", `${frames > 1 ? (100 * (frame + 0.5)) / frames : 0}%`);
    const last = scene.times?.at(-1) ?? frames - 1;
    count.textContent = scrubber.ariaValueText = `${player.time()} / ${last}`;
    count.style.minWidth = `${2 * String(last).length + 2}ch`;
    speed.textContent = `${player.speed}×`;
    predict.ariaPressed = String(player.predicting);
    const current = phases.findLastIndex(({ start }) => start <= frame);
    names.forEach((name, at) => (name.ariaCurrent = at === current ? "step" : null));
    if (captions && !(playing && scene.fps)) setHtml(spoken, captions[frame]);
  }

  const element = h(
    "div.transport",
    {},
    button("first", () => player.go(0)),
    button("back", () => player.go(player.frame - 1)),
    play,
    button("next", () => player.next()),
    h("div.track", {}, h("div.phases", {}, ...names), scrubber),
    count,
    speed,
    asks ? predict : "",
    saving?.element ?? "",
    spoken,
  );
  return { element, update };
}
