"""What a visitor waits for, timed inside Chromium."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.site import ROOT, Server, chromium, serve, settle
from benchmarks.timing import duration, print_table

PLAYER = "document.querySelector('[data-testid^=stBidiComponent]')?.shadowRoot?.querySelector('.player')"

# From the key's own timestamp until the next frame has been rendered, and the part of that which was work.
KEY_TIMER = """() => {
  window.waits = [];
  addEventListener("keydown", ({ timeStamp }) => {
    let handled;
    document.addEventListener("keydown", () => (handled = performance.now()), { capture: true, once: true });
    requestAnimationFrame(() => {
      const begun = performance.now();
      const note = () => waits.push([performance.now() - timeStamp, begun - handled]);
      scheduler.postTask(note, { priority: "user-blocking" });
    });
  }, true);
}"""
FRAME_TIMER = f"""() => new Promise((done) => {{
  const [player, times, steps] = [{PLAYER}, [], new Set()];
  const tick = (now) => {{
    times.push(now);
    steps.add(player.dataset.step);
    if (times.length < 100) requestAnimationFrame(tick);
    else done([steps.size - 1, times.length - 1].map((count) => (1000 * count) / (now - times[0])));
  }};
  player.querySelector(".play").click();
  requestAnimationFrame(tick);
}})"""
WHEN = f"""(test) => new Promise((done) => {{
  const holds = new Function("player", `return ${{test}}`);
  const poll = () => (holds({PLAYER}) ? done(performance.now() - window.clicked) : requestAnimationFrame(poll));
  poll();
}})"""


def opened(browser: Browser, server: Server, path: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(server.url + path)
    settle(page)
    page.evaluate("addEventListener('pointerdown', (event) => { window.clicked = event.timeStamp; }, true)")
    return page


def key_presses(browser: Browser, server: Server) -> Iterator[list[str]]:
    for path in ["forward", "backprop", "backprop?preset=deep", "backprop?preset=digits", "why?step=0"]:
        with opened(browser, server, path) as page:
            page.evaluate(KEY_TIMER)
            for _ in range(int(page.locator(".scrubber").first.get_attribute("max") or 0)):
                page.keyboard.press("ArrowRight")
                page.wait_for_timeout(130)
            whole, idle = np.array(page.evaluate("waits")).T / 1000
            yield [
                f"/{path}",
                *map(duration, [*np.percentile(whole, [50, 95]), *np.percentile(whole - idle, [50, 95])]),
            ]


def playback(browser: Browser, server: Server) -> Iterator[list[str]]:
    for path in ["train?step=0", "train?preset=spiral&step=0", "symmetry?step=0"]:
        with opened(browser, server, path) as page:
            yield [f"/{path}", *(f"{rate:.0f}" for rate in page.evaluate(FRAME_TIMER))]


def results(browser: Browser, server: Server) -> Iterator[list[str]]:
    """From a click to 95%: first as the stated result of the run, and then as the frame that is playing."""
    playing = "parseFloat(player?.querySelectorAll('.stat b')[{}]?.textContent) >= 95"
    with opened(browser, server, "train") as page:
        page.wait_for_timeout(2500)
        page.get_by_role("combobox", name="Experiment").click()
        page.get_by_role("option", name="The spiral").click()
        arrived = "player.textContent.includes('spiral') && "
        stated = page.evaluate(WHEN, arrived + "parseFloat(player.querySelector('[data-result]')?.textContent) >= 95")
        yield ["Spiral, 8-8, test", duration(stated / 1000), duration(page.evaluate(WHEN, playing.format(2)) / 1000)]
    with opened(browser, server, "forward") as page:
        page.get_by_role("link", name="Digits").click()
        stated = page.evaluate(WHEN, "player?.textContent.includes('Learned by step')")
        played = page.evaluate(WHEN, playing.format(0))
        yield ["Digits, training", duration(stated / 1000), duration(played / 1000)]


def cold_start(browser: Browser, folder: Path, path: str, shown: str) -> list[float]:
    with browser.new_page() as page:
        start = time.perf_counter()
        with serve(folder=folder) as server:
            listening = time.perf_counter()
            page.goto(server.url + path, wait_until="commit")
            page.wait_for_function(f"({PLAYER} ?? document).querySelector('{shown}')")
            return [listening - start, time.perf_counter() - listening, time.perf_counter() - start]


def cold_starts(browser: Browser) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as bare:
        Path(bare, "app.py").write_text("import streamlit as st\nst.title('Hello')")
        for name, folder, path, shown in [
            ("A Streamlit app of one line", Path(bare), "", "h1"),
            *((f"/{path}", ROOT, path, ".stage") for path in ("", "backprop", "train")),
            ("/data, to its progress bar", ROOT, "data", "[data-testid=stProgress]"),
            ("/data", ROOT, "data", ".data-scores"),
        ]:
            yield [
                name,
                *map(duration, np.median([cold_start(browser, folder, path, shown) for _ in range(3)], axis=0)),
            ]


def main() -> None:
    with chromium() as browser:
        print_table(
            "A cold start", ["Page", "Until the server listens", "Then to the picture", "In all"], cold_starts(browser)
        )
        with serve() as server:
            print_table("From a click to 95% accuracy", ["Run", "Computed", "Played"], results(browser, server))
            header = ["Page", "Median", "95th percentile", "Work: median", "Work: 95th"]
            print_table("From a key press to paint", header, key_presses(browser, server))
            print_table("Playback", ["Page", "New frames a second", "Paints a second"], playback(browser, server))


if __name__ == "__main__":
    main()
