"""axe-core on every page."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ui.shell.navigation import PAGES

AXE = Path(__file__).parents[2] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"


@pytest.mark.parametrize("path", [*PAGES, "why?view=paths&guide=10"], ids=lambda path: path or "home")
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_there_is_no_serious_fault(open_tab, turn_to, path, theme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs `npm install --prefix .ci`.")
    open_tab[0].emulate_media(color_scheme=theme)
    page = turn_to(path)
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", theme)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(node["html"], node["failureSummary"]) for fault in serious for node in fault["nodes"]] == []
