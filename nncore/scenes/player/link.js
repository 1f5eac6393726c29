/** For a player that has a page to itself: `step` and `predict` in the URL. */

export class Link {
  /** Whether results are hidden until the next key press. It lasts from page to page. */
  static predicting = new URLSearchParams(location.search).get("predict") === "1";

  path = location.pathname;
  predicting = Link.predicting;

  /**
   * @param {string[]} [names] The frames' own. `delta2` also finds the first of `delta2.1` and `delta2.2`.
   * @returns {number | null} The step that the URL asks for.
   */
  asked(names = []) {
    const text = new URLSearchParams(location.search).get("step");
    const at = names.includes(text) ? names.indexOf(text) : names.findIndex((name) => name.startsWith(`${text}.`));
    return /^\d+$/.test(text) ? Number(text) : at < 0 ? null : at;
  }

  /** Writes a moment later, since browsers limit how often a page may. @param {number | null} step @param {boolean} predicting */
  write(step, predicting) {
    [this.step, Link.predicting] = [step, predicting];
    this.hold();
    this.timer = setTimeout(() => this.flush(), 120);
  }

  /** Drops a pending write, which could undo a step that the page is about to set. */
  hold() {
    clearTimeout(this.timer);
  }

  flush() {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries({ step: this.step, predict: Link.predicting ? 1 : null })) {
      if (value !== null) url.searchParams.set(name, value);
      else if (url.searchParams.has(name)) url.searchParams.delete(name);
    }
    if (url.pathname === this.path && url.href !== location.href) history.replaceState(history.state, "", url);
  }
}
