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
    const closedList = target.matches?.("[role=combobox][aria-expanded=false]"); // keeps the focus after a choice
    if (target.closest?.(WANTS_KEYS) && !(closedList && event.key !== " ")) return;
    if (event.key === " " && target.closest?.("button, a, summary, input")) return;
    if (player.root.getBoundingClientRect().bottom < 100) return; // scrolled away: the keys scroll again
    event.preventDefault();
    event.stopPropagation();
    action(player);
  }
  document.addEventListener("keydown", onKey, true);
  return () => document.removeEventListener("keydown", onKey, true);
}
