/** Joins the player to Streamlit, which calls `mount` again whenever the scene or the theme changes. */

import { h } from "./dom.js";
import { Player } from "./player.js";
import { unpack } from "./unpack.js";

const styles = fetch(new URL("all.css", import.meta.url)).then((response) => response.text());
const mounted = new WeakMap();
const isRerunning = () => document.querySelector(".stApp")?.dataset.testScriptState === "running";

/**
 * @param {{data: Uint8Array, parentElement: ShadowRoot, setTriggerValue: Function}} component
 * @returns {Promise<() => void>} What to do on leaving the page.
 */
export async function mount({ data, parentElement, setTriggerValue }) {
  if (!mounted.has(parentElement)) mounted.set(parentElement, {});
  const slot = mounted.get(parentElement);
  const turn = (slot.turn = {});
  const same = slot.data?.length === data.length && slot.data.every((byte, at) => byte === data[at]);
  slot.send = (name, value) => setTriggerValue("action", { name, value });

  if (same) {
    slot.player?.resize();
  } else {
    slot.data = data;
    const [css, scene] = await Promise.all([styles, unpack(data)]);
    if (!slot.player) {
      parentElement.append(h("style", {}, css));
      slot.player = new Player(parentElement, (name, value) => slot.send(name, value), isRerunning);
    }
    if (slot.data === data) await slot.player.load(scene);
  }
  return () => {
    if (slot.turn !== turn) return; // a later call has taken over
    slot.player?.destroy();
    mounted.delete(parentElement);
  };
}
