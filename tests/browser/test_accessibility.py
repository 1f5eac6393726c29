"""axe-core on every page."""

import os
from pathlib import Path

import pytest

from ui.shell.navigation import PAGES

AXE = Path(__file__).parents[2] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", [*PAGES, "why?view=paths&guide=10"], ids=lambda path: path or "home")
def test_there_is_no_serious_fault(visit, path, theme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs `npm install --prefix .ci`.")
    page = visit(path, color_scheme=theme, reduced_motion="reduce")
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(node["html"], node["failureSummary"]) for fault in serious for node in fault["nodes"]] == []
