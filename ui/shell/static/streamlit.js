/** Joins the player to Streamlit. No other script knows anything of Streamlit's page. */

import { h } from "./dom.js";
import { ACTIONS } from "./keys.js";
import { Link } from "./link.js";
import { Player } from "./player.js";
import { unpack } from "./unpack.js";

const THEME = `.player { --host-ink: var(--st-text-color); --host-paper: var(--st-background-color);
  --host-card: var(--st-secondary-background-color); --host-font: var(--st-font); --host-code: var(--st-code-font); }`;

const APP = new URL("../..", import.meta.url);
const styles = fetch(new URL("all.css", import.meta.url)).then((response) => response.text());
const mounted = new WeakMap();

/** @type {Map<string, number>} The frame on which each lesson was left, for coming back to it by the menu. */
const bookmarks = new Map();

// After a lost connection the server may be another, which knows nothing of this page until it is sent the link.
new MutationObserver(([{ target }]) => {
  if (target.dataset.testConnectionState === "CONNECTED") dispatchEvent(new PopStateEvent("popstate"));
}).observe(document.querySelector("[data-testid=stApp]"), { attributeFilter: ["data-test-connection-state"] });

class AppLink extends Link {
  // Streamlit leaves the player's parameters out whenever it rewrites the URL, unless it means to set the step.
  repair = setInterval(() => this.step !== undefined && !/[?&]step=/.test(location.search) && this.flush(), 300);

  /** Goes to another page in the same session, so that Back returns to this very step. @param {string} address @param {number} step */
  open(address, step) {
    this.step = step;
    this.flush();
    const [target, here] = [new URL(address, APP), new URLSearchParams(location.search)];
    for (const name of ["lang", "present", "guide"]) if (here.has(name)) target.searchParams.set(name, here.get(name));
    history.pushState({}, "", target);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /** @param {import("./player.js").Scene} scene @returns {string} What tells it from those of other pages and setups. */
  identity({ frames, start, captions }) {
    return [this.path, frames, start, captions].join();
  }
}

/** @param {ShadowRoot} parent @param {(name: string, value: any) => void} send @returns {Player} */
function createPlayer(parent, send) {
  const link = new AppLink();
  return new Player(parent, {
    send,
    link,
    keysFrom: document,
    keepKeys: "[data-testid=stDataFrame]",
    isStale: () => document.querySelector("[data-testid=stApp]")?.dataset.testScriptState === "running",
    bookmark: (scene) => bookmarks.get(link.identity(scene)),
  });
}

/** Acts on the keys that were pressed while the player was loading (see early.js). @param {Player} player */
function catchUp(player) {
  for (const { key, timeStamp, path } of (player.isSteered() && window.earlyKeys?.splice(0)) || []) {
    if (path === location.pathname && performance.now() - timeStamp < 4000) ACTIONS[key]?.(player);
  }
}

/**
 * Streamlit calls this again whenever the scene or the theme changes.
 * @param {{data: Uint8Array, parentElement: ShadowRoot, setTriggerValue: Function}} component
 * @returns {Promise<() => void>} What to do on leaving the page.
 */
export async function mount({ data, parentElement, setTriggerValue }) {
  if (!mounted.has(parentElement)) mounted.set(parentElement, {});
  const slot = mounted.get(parentElement);
  const same = slot.data?.length === data.length && slot.data.every((byte, at) => byte === data[at]);
  slot.send = (name, value) => setTriggerValue("action", { name, value });

  if (same) {
    slot.player?.resize();
  } else {
    slot.data = data;
    const [css, scene] = await Promise.all([styles, unpack(data)]);
    if (!slot.player) {
      parentElement.append(h("style", {}, css + THEME));
      slot.player = createPlayer(parentElement, (name, value) => slot.send(name, value));
    }
    const isFirst = !slot.player.scene;
    if (slot.data === data) await slot.player.load(scene);
    if (isFirst) catchUp(slot.player);
  }
  return () => {
    if (parentElement.isConnected) return; // Streamlit also calls this when a new scene overtakes one that is loading
    const { scene, frame, link } = slot.player ?? {};
    if (scene && !scene.autoplay) bookmarks.set(link.identity(scene), frame);
    clearInterval(link?.repair);
    slot.player?.destroy();
    mounted.delete(parentElement);
  };
}
