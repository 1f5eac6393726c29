"""Every page in Chromium: its first opening, and a change of each setting, on its preset and on a large upload.

A change is sent through the player, which reruns the page as a widget does. It is timed until the new picture is
painted, and until the page has finished: a run's first frame comes ahead of the rest.
"""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

import nncore as nn
from benchmarks.browser import PLAYER, opened
from benchmarks.reading import survey
from benchmarks.site import Server, chromium, serve, settle
from benchmarks.timing import duration, print_table
from nncore.unroll import layout_name
from ui.shell.navigation import PAGES, TAKE_DATA

ROWS = 200_000
SHAPE = "noise=0.2 points=600 test=40 inputs=x1.x2.x1x2 data=spiral data=wine"
NETWORK = "seed=1 activation=relu hidden=8-8 cost=squared init=1 lambda=1"
TRAINING = "alpha=0.1 batch=32 optimizer=adam optimizer=lbfgs"
STEPPER = f"example=2 by=layer edit=0_1_1_1_2 x=0_0_2_1_3 iteration=100 {NETWORK}"
# The two steppers share one setup, so the second must ask for other values than the first left.
SECOND_STEPPER = (
    "example=3 by=unit edit=0_1_1_1_3 x=0_0_2_1_4 iteration=90 "
    "seed=2 activation=tanh hidden=8-6 cost=logistic init=0.5 lambda=2 alpha=0.1"
)
CHANGES = {  # those that apply to any data, and those that choose other data
    "why": ("view=two view=paths weight=5 view=share view=surface", ""),
    "forward": (STEPPER, "data=wine preset=deep preset=digits preset=notes by=layer cost=squared"),
    "backprop": (SECOND_STEPPER, "data=wine preset=deep preset=digits"),
    "unrolling": ("layout=400-25-10 view=rows view=optimiser", ""),
    "gradient-check": (f"weight=9 seed=2 view=all {NETWORK} view=plant bug=row-major view=find case=2", SHAPE),
    "symmetry": ("width=8 init=1 seed=1 depth=2 constant=0.5 nudge=1 guard=0 alpha=1 lambda=1 steps=300", SHAPE),
    "train": (f"{NETWORK} {TRAINING} steps=300 view=sweep", f"{SHAPE} preset=spiral preset=overfit preset=vanish"),
    "digits": ("seed=1 lambda=3 width=16 steps=100", ""),
    "problem": ("view=solution notation=wb notation=theta view=edit", ""),
    "data": ("", "Predict=sex Predict=year as=An+amount Data=Wine Data=Iris Data=Breast+cancer Role=Leave+out"),
    "practice": ("topic=gradient working=1 seed=1", ""),
    "code": ("Problem=The+course's+3-5-3,+λ+=+3 Problem=Small:+2-4-3,+λ+=+2", ""),
    "homework": ("Activation+g=ReLU Biases=None Examples=3 Decimals=4 Activation+g=tanh", ""),
}
UPLOAD_CHANGES = "Predict=region Predict=measure+1 Predict=outcome Column=measure+8 Role=Leave+out Separator=Comma"
BY_LISTS = ("data", "code", "homework")  # whose players change no settings
IN_POPOVER = ("Column", "Role", "Separator")

PAINTED = f"""(before) => new Promise((done) => {{
  const start = window.clicked;
  const poll = () => {{
    const stage = {PLAYER}?.querySelector(".panel:last-child") ?? document.querySelector(".data-notes");
    if (stage && stage !== before) setTimeout(() => done((performance.now() - start) / 1000));
    else if (performance.now() - start > 30000) done(Infinity);
    else requestAnimationFrame(poll);
  }};
  poll();
}})"""
WATCH_THE_END = """() => {
  const app = document.querySelector(".stApp");
  const painted = () => setTimeout(() => (window.ended = (performance.now() - window.clicked) / 1000));
  const changed = () => app.dataset.testScriptState === "notRunning" && requestAnimationFrame(painted);
  window.ended = 0; // a run may be over before Streamlit has shown that it began
  window.watching ??= new MutationObserver(changed);
  window.watching.observe(app, { attributeFilter: ["data-test-script-state"] });
}"""
SEND = f"""(settings) => {{
  const button = {PLAYER}.appendChild(document.createElement("button"));
  button.dataset.set = JSON.stringify(settings);
  window.clicked = performance.now();
  button.click();
  button.remove(); // or the player would make room for it, and draw itself again
}}"""
CHANGE = f"([settings, before]) => {{ ({SEND})(settings); return ({PAINTED})(before); }}"
ONE_BUTTON = "import time, streamlit as st\nst.title(str(time.time()))\nst.button('Again')"
PRESS_AGAIN = """() => new Promise((done) => {
  const title = () => document.querySelector("h1").textContent;
  const [before, start] = [title(), performance.now()];
  const painted = () => done((performance.now() - start) / 1000);
  const poll = () => (title() === before ? requestAnimationFrame(poll) : setTimeout(painted));
  document.querySelector(".stButton button").click();
  poll();
})"""


def stage(page: Page) -> object:
    return page.evaluate_handle(
        f"{PLAYER}?.querySelector('.panel:last-child') ?? document.querySelector('.data-notes')"
    )


def ended(page: Page) -> float:
    settle(page)
    return page.evaluate("window.ended")


def pick(page: Page, label: str, option: str) -> float:
    if label in IN_POPOVER and not page.get_by_role("combobox", name=label).is_visible():
        page.get_by_role("button", name="Settings").click()
        settle(page)
    page.get_by_role("combobox", name=label, exact=True).click()
    page.evaluate(WATCH_THE_END)
    page.get_by_role("option", name=option, exact=True).click()
    return ended(page)


def tour(page: Page, path: str, changes: list[str]) -> list[str]:
    before = stage(page)
    page.get_by_role("link", name=PAGES[path], exact=True).click()
    opening, times, ends = page.evaluate(PAINTED, before), {}, []
    settle(page)
    for change in changes:
        before = stage(page)
        if path in BY_LISTS:
            times[change] = pick(page, *change.replace("+", " ").split("=", 1))
        else:
            page.evaluate(WATCH_THE_END)
            times[change] = page.evaluate(CHANGE, [dict([change.split("=")]), before])
        ends.append(max(times[change], ended(page)))
    if not times:
        return [f"/{path}", duration(opening), "", "", ""]
    worst = max(times, key=times.__getitem__)
    return [
        f"/{path}",
        duration(opening),
        duration(statistics.median(times.values())),
        f"{duration(times[worst])} (`{worst}`)",
        duration(statistics.median(ends)),
    ]


def with_one_button(browser: Browser) -> list[str]:
    """What Streamlit and the browser take by themselves."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "app.py").write_text(ONE_BUTTON)
        with serve(folder=Path(folder)) as server, opened(browser, server, "") as page:
            for _ in range(9):
                times.append(page.evaluate(PRESS_AGAIN))
                settle(page)
    return ["A Streamlit app of one button", "", duration(statistics.median(times)), duration(max(times)), ""]


def on_presets(page: Page) -> Iterator[list[str]]:
    for path in [*list(PAGES)[1:], ""]:
        yield tour(page, path, " ".join(CHANGES.get(path, ())).split())


def on_an_upload(page: Page) -> Iterator[list[str]]:
    content = survey(ROWS).to_csv(index=False).encode()
    page.locator("input[type=file]").first.set_input_files(
        {"name": "big.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.wait_for_function("document.querySelector('.data-notes')?.textContent.includes('big.csv')", timeout=120_000)
    settle(page)
    for path in TAKE_DATA:
        yield tour(page, path, CHANGES[path][0].split())
    yield tour(page, "data", UPLOAD_CHANGES.split())


def typing(page: Page, sizes: str, m: int) -> list[str]:
    """From a key press in a weight's box until the new answers are painted."""
    settle(page)
    times, box = [], page.locator(".editor td input").first
    page.evaluate("addEventListener('keydown', () => (window.clicked = performance.now()), true)")
    for count in range(30):
        box.select_text()
        before = stage(page)
        page.keyboard.press(str(count % 9 + 1))
        times.append(page.evaluate(PAINTED, before))
        page.wait_for_timeout(250)
    return [f"{sizes}, m = {m}", duration(statistics.median(times)), duration(max(times))]


def in_the_editor(browser: Browser, server: Server) -> Iterator[list[str]]:
    for sizes, m in [((3, 2, 1), 1), ((4, 5, 4, 3), 4), ((10, 12, 10, 3), 12)]:
        rng = np.random.default_rng(m)
        net = nn.Network.random(sizes)
        X, Y = rng.random((m, sizes[0])).round(2), rng.random((m, sizes[-1])).round()
        query = nn.worked_solution(net.with_vector(net.to_vector().round(2)), X, Y).link().partition("?")[2]
        with opened(browser, server, f"problem?{query}") as page:
            yield typing(page, layout_name(sizes), m)


def main() -> None:
    header = ["Page", "First opening", "Median change", "Slowest change", "Median to the end"]
    with serve() as server, chromium() as browser:
        with opened(browser, server, "") as page:
            page.wait_for_timeout(4000)
            print_table("Each page on its preset", header, [*on_presets(page), with_one_button(browser)])
        print_table(
            "A number typed into the editor", ["Problem", "Median", "Slowest of 30"], in_the_editor(browser, server)
        )
        with opened(browser, server, "data") as page:
            print_table(f"Each page on an upload of {ROWS:,} rows", header, on_an_upload(page))


if __name__ == "__main__":
    main()
