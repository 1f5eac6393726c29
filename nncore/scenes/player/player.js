/** The one player: it holds a scene, knows which frame is showing, and has each panel draw that frame. */

import { fill, h, prefersStill } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { listenForPrinting, print } from "./print.js";
import { createTransport } from "./transport.js";

/**
 * @typedef {object} Scene See scene.py; and panels.py for what each panel's module is given.
 * @property {string} style
 * @property {{type: string, area: string}[]} panels
 * @property {number} frames
 * @property {number} [fps]
 * @property {number} start
 * @property {boolean} autoplay
 * @property {boolean} ambient
 * @property {boolean} growing
 * @property {string} [lineage]
 * @property {number[]} [times]
 * @property {string[]} [names]
 * @property {{name: string, start: number}[]} phases
 * @property {string[]} [captions]
 * @property {boolean[]} [asks]
 * @property {Record<string, string>} colors
 * @property {string[]} classColors
 * @property {Record<string, string>} labels
 * @property {string} language
 *
 * @typedef {object} Panel
 * @property {(frame: number) => void} draw
 * @property {(spec: any) => void} [update] Takes the next scene's panel of its type, in the place of a new one.
 * @property {() => void} [resize] Called before the first draw, and when the size or the theme changes.
 * @property {(frame: number) => string} [latex] The frame's formula.
 *
 * @typedef {object} Page What the page around a player grants it. With nothing, it keeps to its own box.
 * @property {(name: string, value: any) => void} [send] Reaches Python.
 * @property {import("./link.js").Link} [link] The URL.
 * @property {EventTarget} [keysFrom] By default, it takes keys only while it has the focus. With the document's
 *   keys goes the browser's Print command.
 * @property {string} [keepKeys] A selector for the page's elements that need the same keys.
 * @property {() => boolean} [isStale] Whether Python is at work on another scene.
 * @property {(scene: Scene) => number | undefined} [bookmark] The frame on which a scene was left.
 */

const STEPS_A_SECOND = 0.5;
const IN_USE = ":active, .tip:not([hidden]) input:focus, .menu:not([hidden])";

export class Player {
  /** @param {ParentNode} parent @param {Page} [page] */
  constructor(parent, { send, link, keysFrom, keepKeys, isStale, bookmark } = {}) {
    Object.assign(this, { link, isStale, bookmark });
    this.send =
      send &&
      ((name, value) => {
        link?.hold();
        send(name, value);
      });
    this.stage = h("div.stage");
    this.root = h("div.player", { onclick: (event) => this.forward(event) }, this.stage);
    if (!keysFrom) this.root.tabIndex = 0;
    /** @type {Panel[]} */
    this.panels = [];
    this.frame = 0;
    this.speed = 1;
    this.playing = false;
    /** Whether results are hidden until the next key press. */
    this.predicting = link?.predicting ?? false;
    parent.append(this.root);
    this.observer = new ResizeObserver(() => this.sizes === this.measure() || this.resize());
    this.stopListening = listenForKeys(this, keysFrom ?? this.root, keepKeys);
    this.stopPrinting = listenForPrinting(this, keysFrom === document);
  }

  /** @param {Scene} scene */
  async load(scene) {
    if (scene.growing && this.continues(scene) && scene.times.at(-1) < this.time()) return; // it has yet to catch up
    this.loading = scene;
    const modules = await Promise.all(scene.panels.map(({ type }) => import("./" + type + ".js")));
    // More of the same run waits for a click, a drag or the typing of a weight to end.
    while (this.loading === scene && this.continues(scene) && this.root.querySelector(IN_USE)) {
      await new Promise((later) => setTimeout(later, 50));
    }
    if (this.loading !== scene) return;
    const before = this.scene && { ...this.scene, time: this.time(), atEnd: this.atEnd(), playing: this.playing };
    this.scene = scene;
    this.modules = modules;
    this.root.className = `player ${scene.style} ${this.send ? "" : "offline"}`;
    this.root.lang = scene.language;
    for (const [name, color] of Object.entries(scene.colors)) this.root.style.setProperty(`--${name}`, color);

    // A panel that can update itself stays in place, so that nothing interrupts the typing in it.
    const kept = scene.panels.map(({ type }, at) => before?.panels[at]?.type === type && this.panels[at].update);
    const boxes = scene.panels.map((panel, at) => (kept[at] ? this.stage.children[at] : this.createBox(panel)));
    this.transport = scene.frames > 1 || scene.growing ? createTransport(this) : null;
    const buttons = () => [...this.root.querySelectorAll(".panel:not(.choices) button, .transport button")];
    const name = (button) => button?.title || button?.textContent;
    const focused = this.root.getRootNode().activeElement;
    const alike = () => buttons().filter((button) => name(button) === name(focused));
    const place = alike().indexOf(focused);
    for (const box of [...this.stage.children]) if (!boxes.includes(box)) box.remove();
    boxes.forEach((box, at) => kept[at] || this.stage.insertBefore(box, this.stage.children[at] ?? null));
    this.stage.nextSibling?.remove();
    if (this.transport) this.root.append(this.transport.element);
    kept.forEach((update, at) => update && update(scene.panels[at]));
    this.panels = modules.map((module, at) =>
      kept[at] ? this.panels[at] : module.create(scene.panels[at], boxes[at], this),
    );
    alike()[place]?.focus({ preventScroll: true }); // the keyboard keeps its place
    this.observer.disconnect();
    for (const box of boxes) this.observer.observe(box);
    this.begin(before);
  }

  /** @param {Scene} scene @param {Scene} [before] @returns {boolean} */
  continues(scene, before = this.scene) {
    return Boolean(scene.lineage) && scene.lineage === before?.lineage;
  }

  /** @param {Scene["panels"][0]} panel @returns {HTMLElement} */
  createBox({ type, area }) {
    return h(`div.panel.${type}`, { style: `grid-area: ${area}`, "data-area": area });
  }

  /**
   * Picks the frame that a new scene opens on, and whether it plays.
   * @param {Scene & {time: number, atEnd: boolean, playing: boolean}} [before]
   */
  begin(before) {
    const { scene } = this;
    const linked = this.isSteered() && this.link ? this.link.asked(scene.names) : null;
    const namesake = scene.names?.indexOf(before?.names?.[before.time]) ?? -1;
    let playing = false;
    const goesOn = Boolean(before) && this.continues(scene, before);
    const awaited = goesOn ? this.awaited : before && scene.autoplay ? null : linked;
    /** The step that a link asks for, while the run has not gone past it. */
    this.awaited = scene.growing && awaited !== null && awaited >= scene.times.at(-1) ? awaited : null;
    if (goesOn && awaited === null) {
      this.frame = this.frameAt(before.time);
      playing = before.playing || (before.atEnd && !before.growing);
    } else if (namesake >= 0 && (linked ?? before.time) === before.time) {
      this.frame = namesake; // the same step, though others have come or gone before it
    } else if (awaited !== null) {
      this.frame = this.frameAt(awaited);
    } else {
      playing = scene.autoplay;
      const stays = before && !playing && !before.autoplay;
      this.frame = stays ? this.frameAt(before.time) : (this.bookmark?.(scene) ?? scene.start);
    }
    if (playing && prefersStill()) this.frame = scene.frames - 1;
    this.concealed = false;
    this.resize();
    this.setPlaying(playing && (!this.atEnd() || scene.growing));
  }

  /**
   * Passes on a click on a button that Python made. `data-set` holds settings as JSON;
   * `data-send` names an action, and `data-open` another page; both get the present step. `data-print` prints.
   * @param {MouseEvent} event
   */
  forward(event) {
    const { set, send, open } = event.target.closest("[data-set], [data-send], [data-open]")?.dataset ?? {};
    if (open) this.link?.open?.(fill(open, { time: this.time() }), this.time());
    if (set) this.send?.("set", JSON.parse(set));
    if (send) this.send?.(send, this.time());
    if (event.target.closest("[data-print]")) print(this);
  }

  /** @returns {boolean} Whether the scene is one to move through, by the keys and in the URL. */
  isSteered() {
    return Boolean(this.transport) && !this.scene.ambient;
  }

  /** @returns {number} The present frame, as the URL counts. */
  time() {
    return this.scene.times?.[this.frame] ?? this.frame;
  }

  /** @param {number} time @returns {number} */
  frameAt(time) {
    const { times, frames } = this.scene;
    const after = times?.findIndex((each) => each > time) ?? time + 1;
    return after < 0 ? frames - 1 : Math.max(0, Math.min(after, frames) - 1);
  }

  /** @returns {boolean} */
  atEnd() {
    return this.frame >= this.scene.frames - 1;
  }

  /** @returns {string} The panels' sizes. An observer reports each new panel, though it has just been drawn. */
  measure() {
    return [...this.stage.children].map((box) => [box.clientWidth, box.clientHeight]).join();
  }

  resize() {
    if (!this.scene) return;
    this.sizes = this.measure();
    const style = getComputedStyle(this.root);
    /** What canvases need of the theme. */
    this.theme = {
      ink: style.color,
      paper: style.outlineColor,
      font: style.fontFamily,
      em: parseFloat(style.fontSize),
    };
    for (const panel of this.panels) panel.resize?.();
    this.draw();
  }

  draw() {
    if (this.transport) this.root.dataset.step = this.time();
    this.root.classList.toggle("concealed", this.concealed);
    /** Whether to hold back all that the class is about to work out. */
    this.holdsBack = this.predicting && Boolean(this.scene.asks);
    this.root.classList.toggle("covered", this.holdsBack && this.frame === 0);
    for (const panel of this.panels) panel.draw(this.frame);
    this.transport?.update();
  }

  /**
   * Shows a frame, and stops there.
   * @param {number} frame
   */
  go(frame) {
    const target = Math.max(0, Math.min(frame, this.scene.frames - 1));
    this.concealed = this.predicting && target === this.frame + 1 && Boolean(this.scene.asks?.[target]);
    this.frame = target;
    this.awaited = null;
    this.setPlaying(false);
    this.draw();
  }

  /** Reveals the hidden result if there is one, and otherwise moves on. */
  next() {
    this.go(this.concealed ? this.frame : this.frame + 1);
  }

  toggle() {
    this.awaited = null;
    if (!this.playing && this.atEnd()) this.go(0);
    this.setPlaying(!this.playing);
  }

  /** @param {boolean} predicting */
  setPredicting(predicting) {
    this.predicting = predicting;
    this.go(this.frame);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    cancelAnimationFrame(this.request);
    this.playing = playing;
    this.transport?.update();
    this.remember();
    let last;
    let due = 0.5; // half a frame ahead, so that jitter in the clock neither skips nor repeats one
    const tick = (now) => {
      // A scene that is about to be replaced stands still, and leaves the processor to its successor.
      if (this.isStale?.() && !this.scene.growing) last = now;
      due += (Math.min(now - (last ?? now), 100) / 1000) * (this.scene.fps ?? STEPS_A_SECOND) * this.speed;
      last = now;
      if (due >= 1 && !this.atEnd()) {
        this.frame = Math.min(this.frame + Math.floor(due), this.scene.frames - 1);
        this.concealed = false;
        this.draw();
      }
      due %= 1;
      if (this.atEnd() && !this.scene.growing) this.setPlaying(false);
      else this.request = requestAnimationFrame(tick);
    };
    if (playing) this.request = requestAnimationFrame(tick);
  }

  /** Keeps the step in the URL. */
  remember() {
    if (!this.isSteered()) return;
    const rests = this.scene.autoplay ? this.atEnd() : this.frame === this.scene.start;
    this.link?.write(this.awaited ?? (this.playing || rests ? null : this.time()), this.predicting);
  }

  destroy() {
    cancelAnimationFrame(this.request);
    this.link?.hold();
    this.loading = null;
    this.observer.disconnect();
    this.stopListening();
    this.stopPrinting();
    this.root.remove();
  }
}
