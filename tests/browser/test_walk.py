"""A seeded walk through the pages with random settings, most of them at one of their ends."""

import os
import random
from itertools import cycle, product
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.site import follow_link
from nncore.formulas.notation import NOTATIONS
from nncore.problems.gallery import GALLERY
from ui import settings
from ui.settings import fields
from ui.shell.navigation import PAGES, TAKE_DATA, TAKE_PROBLEM

OWN = {  # settings whose name means something else on another page
    "why": [settings.WHY_VIEW],
    "forward": [settings.STEPPER_PRESET],
    "backprop": [settings.STEPPER_PRESET],
    "unrolling": [settings.UNROLLING_VIEW, settings.LAYOUT],
    "gradient-check": [settings.CHECK_VIEW],
    "train": [settings.TRAIN_VIEW, settings.TRAIN_PRESET],
    "digits": [settings.DIGITS_VIEW],
    "practice": [settings.SHEET_LAYOUT],
    "problem": [settings.PROBLEM_VIEW, settings.PROBLEM_PRESET],
    "homework": [settings.HOMEWORK_VIEW, settings.SHEET_LAYOUT],
}
SETTINGS = [
    value
    for value in vars(settings).values()
    if isinstance(value, fields.Setting) and value.name not in ("view", "preset", "layout")
]
LANGUAGES = ["en", "zh-Hans", "zh-Hant"]
WALKS = int(os.environ.get("WALKS", 40))
SLOW = {"steps": 60, "iteration": 30}  # a test should not wait a minute for the longest run

EVERY_FRAME = """(scrubber) => {
  const player = scrubber.closest(".player");
  const flawed = /.{0,40}(NaN|\\bnan\\b|undefined|null|\\binf\\b|\\{[a-zα-ωA-Z_]+(:[^}]*)?\\}).{0,40}/;
  for (let frame = 0; frame <= scrubber.max; frame++) {
    scrubber.value = frame;
    scrubber.dispatchEvent(new Event("input"));
    const flaw = player.textContent.match(flawed);
    if (flaw) return flaw[0];
  }
}"""


def draw(rng, setting):
    match setting:
        case settings.NET:
            return rng.choice([each.link for each in GALLERY.values()] + ["sizes_2-x"])
        case fields.Whole():
            return rng.choice(
                [setting.low, min(setting.high, SLOW.get(setting.name, setting.high)), *setting.stops[:3]]
            )
        case fields.Number():
            return rng.choice([setting.stops[0], setting.stops[-1], rng.choice(setting.stops)])
        case fields.Choice():
            return rng.choice(list(setting.options))
        case fields.Several():
            return ".".join(rng.sample(list(setting.options), rng.choice([1, 2, len(setting.options)])))
        case fields.Switch():
            return rng.randrange(2)
        case fields.Layers():
            depth = rng.choice([setting.least_layers, 1, 2, setting.most_layers])
            return "-".join(str(rng.choice([1, 3, setting.most_units])) for _ in range(depth)) or "0"
        case fields.Place():
            return rng.choice(["1,1,0", "2,1,3", "0,0,0", "9,99,999"])
        case fields.Edits():
            return f"{rng.randrange(3)}_{rng.randrange(3)}_1_{rng.randrange(3)}_{rng.choice([0, -1e6, 1e6, 2.5])}"
    return rng.choice(["preset", "data:wine,steps:20", "alpha:x"])


def random_link(rng, path, **fixed):
    chosen = [setting for setting in [*rng.sample(SETTINGS, len(SETTINGS)), *OWN.get(path, [])] if rng.random() < 0.55]
    query = {setting.name: draw(rng, setting) for setting in [settings.DATA, settings.STEPS, *chosen]}
    link = f"{path}?{urlencode(query | {'lang': rng.choice(LANGUAGES)} | fixed)}"
    print(link)
    return link


def check(page):
    expect(
        page.locator(".stage, [data-testid=stAlert], .js-plotly-plot, [data-testid=stFileUploader]:visible").first
    ).to_be_visible()
    assert page.get_by_text("BidiComponent Error").count() == page.get_by_test_id("stException").count() == 0
    for scrubber in page.locator(".scrubber").all():
        assert scrubber.evaluate(EVERY_FRAME) is None


@pytest.mark.parametrize("seed", range(WALKS))
def test_no_setup_breaks_a_page(turn_to, seed):
    check(turn_to(random_link(random.Random(seed), list(PAGES)[1 + seed % (len(PAGES) - 1)])))


@pytest.mark.parametrize("path", ["problem", "forward", "backprop", *TAKE_PROBLEM])
def test_a_typed_problem_goes_through_every_page_in_each_notation(turn_to, path):
    """Each page takes the views and languages in turn. With more WALKS, it takes every combination."""
    views = next((list(each.options) for each in OWN.get(path, []) if each.name == "view"), [""])
    cases = product(NOTATIONS, LANGUAGES, views) if WALKS > 40 else zip(NOTATIONS, cycle(LANGUAGES), cycle(views))
    for notation, language, view in cases:
        query = {"data": "typed", "net": GALLERY["cs589"].link, "notation": notation, "lang": language, "view": view}
        check(page := turn_to(f"{path}?{urlencode(query)}"))
        assert page.get_by_test_id("stAlertContentError").count() == 0
        assert f"notation={notation}" in page.url


def walk_with(page, content, rng, rounds):
    page.locator("input[type=file]").first.set_input_files({"name": "mine", "mimeType": "text/csv", "buffer": content})
    expect(page.locator(".data-notes").first).to_contain_text("mine:")
    for path in TAKE_DATA * rounds:
        follow_link(page, random_link(rng, path, data="own"))
        assert "data=own" in page.url
        check(page)


@pytest.mark.parametrize(("rows", "inputs", "classes"), [(6, 1, 2), (300, 90, 0), (400, 3, 40)])
def test_no_setup_breaks_a_page_on_an_upload(visit, rows, inputs, classes):
    rng = np.random.default_rng(rows)
    frame = pd.DataFrame(rng.lognormal(0, 3, (rows, inputs))).add_prefix("x")
    frame["target"] = [f"kind {k % classes}" for k in range(rows)] if classes else rng.normal(0, 1e9, rows)
    walk_with(visit("data"), frame.to_csv(index=False).encode(), random.Random(rows), rounds=max(1, WALKS // 40))
