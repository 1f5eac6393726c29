/** The keyboard and the clicker. */

const WANTS_KEYS = `input:not([type=checkbox], .scrubber), textarea, select, [role=slider], [role=combobox], [role=tab],
  [role=radio], [role=listbox], [role=menu], [role=dialog], [role=grid], [data-own-keys]`;

/** @type {Record<string, (player: import("./player.js").Player) => void>} */
export const ACTIONS = {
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
 * @param {EventTarget} source The player itself, or the whole document if the keys are to work with no click first.
 * @param {string} [others] A selector for further elements that keep their keys.
 * @returns {() => void} Stops listening.
 */
export function listenForKeys(player, source, others) {
  const wanting = others ? `${WANTS_KEYS}, ${others}` : WANTS_KEYS;
  let usingTab = false;

  /**
   * A widget keeps the focus after a click, but the lecturer has moved on. One reached with Tab keeps its keys.
   * @param {Element} target @param {string} key @returns {boolean}
   */
  function isIdle(target, key) {
    if (target.closest("[role=dialog], [role=slider], [type=range], [aria-expanded=true]")) return false;
    if (key.startsWith("Page")) return target.matches("input, [role=radio], [role=tab]");
    return !usingTab && key !== " " && target.matches("[role=combobox], [role=radio], [type=radio], [role=tab]");
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const [action, target] = [ACTIONS[event.key], event.composedPath()[0]];
    usingTab ||= event.key === "Tab";
    if (!action || !player.isSteered() || !player.root.isConnected) return;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (target.closest?.(wanting) && !isIdle(target, event.key)) return;
    const presses = (usingTab || !player.root.contains(target)) && target.closest?.("button, a, summary, input");
    if (event.key === " " && presses) return;
    if (player.root.getBoundingClientRect().bottom < 100) return; // scrolled away: the keys scroll again
    event.preventDefault();
    event.stopPropagation();
    action(player);
  }

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  source.addEventListener("keydown", onKey, options);
  source.addEventListener("pointerdown", () => (usingTab = false), options);
  return () => listening.abort();
}
