/** The player's own part of the URL: `step` and `predict`. */

export class Link {
  /** Whether results are hidden until the next key press. It lasts from page to page. */
  static predicting = new URLSearchParams(location.search).get("predict") === "1";

  /**
   * @param {{link?: string, start: number}[]} [phases] Those that the URL may name by a word.
   * @returns {number | null} The step that the URL asks for.
   */
  static step(phases = []) {
    const text = new URLSearchParams(location.search).get("step");
    return /^\d+$/.test(text) ? Number(text) : (phases.find(({ link }) => link && link === text)?.start ?? null);
  }

  constructor() {
    this.path = location.pathname;
    // Streamlit leaves these parameters out whenever it rewrites the URL, unless it means to set the step.
    this.repair = setInterval(() => this.step !== undefined && Link.step() === null && this.flush(), 300);
  }

  /** Writes a moment later, since browsers limit how often a page may. @param {number | null} step */
  write(step) {
    this.step = step;
    this.hold();
    this.timer = setTimeout(() => this.flush(), 120);
  }

  /** Drops a pending write, which could undo a step that Python is about to set. */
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

  /**
   * Goes to another page of the app in the same session, so that Back returns to this very step.
   * @param {string} address
   * @param {number} step
   */
  open(address, step) {
    this.step = step;
    this.flush();
    const target = new URL(address, location.href);
    const here = new URLSearchParams(location.search);
    for (const name of ["lang", "present"]) if (here.has(name)) target.searchParams.set(name, here.get(name));
    history.pushState({}, "", target);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  close() {
    this.hold();
    clearInterval(this.repair);
  }
}
