/** The keyboard and the clicker. They work with no click first, so this listens on the whole document. */

const WANTS_KEYS = `input:not([type=checkbox], .scrubber), textarea, select, [role=slider], [role=combobox], [role=tab],
  [role=radio], [role=listbox], [role=menu], [role=dialog], [role=grid], [data-testid=stDataFrame], [data-own-keys]`;

/** @type {Record<string, (player: import("./player.js").Player) => void>} */
const ACTIONS = {
  ArrowRight: (player) => player.next(),
  PageDown: (player) => player.next(),
  ArrowLeft: (player) => player.go(player.frame - 1),
  PageUp: (player) => player.go(player.frame - 1),
  Home: (player) => player.go(0),
  End: (player) => player.go(Infinity),
  " ": (player) => player.toggle(),
};

let usingTab = false;
document.addEventListener("keydown", ({ key }) => (usingTab ||= key === "Tab"), true);
document.addEventListener("pointerdown", () => (usingTab = false), true);

/**
 * A widget keeps the focus after a click, but the lecturer has moved on. One reached with Tab keeps its keys.
 * @param {Element} target
 * @param {string} key
 * @returns {boolean}
 */
function isIdle(target, key) {
  if (target.closest("[role=dialog], [role=slider], [type=range], [aria-expanded=true]")) return false;
  if (key.startsWith("Page")) return target.matches("input, [role=radio], [role=tab]");
  return !usingTab && key !== " " && target.matches("[role=combobox], [role=radio], [type=radio], [role=tab]");
}

/**
 * Acts on the keys that were pressed while the player was loading (see early.js).
 * @param {import("./player.js").Player} player
 */
export function catchUp(player) {
  for (const { key, timeStamp, path } of window.earlyKeys?.splice(0) ?? []) {
    if (path === location.pathname && performance.now() - timeStamp < 4000) ACTIONS[key]?.(player);
  }
}

/**
 * @param {import("./player.js").Player} player
 * @returns {() => void} Stops listening.
 */
export function listenForKeys(player) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const action = ACTIONS[event.key];
    if (!action || !player.ownsUrl() || !player.root.isConnected) return;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = event.composedPath()[0];
    if (target.closest?.(WANTS_KEYS) && !isIdle(target, event.key)) return;
    if (
      event.key === " " &&
      (usingTab || !player.root.contains(target)) &&
      target.closest?.("button, a, summary, input")
    )
      return;
    if (player.root.getBoundingClientRect().bottom < 100) return; // scrolled away: the keys scroll again
    event.preventDefault();
    event.stopPropagation();
    action(player);
  }
  document.addEventListener("keydown", onKey, true);
  return () => document.removeEventListener("keydown", onKey, true);
}
