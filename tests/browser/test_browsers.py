"""Browsers other than the newest Chromium on localhost: Firefox, and a classroom's plain http."""

import pytest

from benchmarks.site import settle
from tests.browser.firefox import firefox
from ui.shell.navigation import PAGES

DRAWN = """document.querySelector("[data-test-script-state=notRunning] .data-scores")
  || document.querySelector("[data-testid^=stBidiComponent]").shadowRoot.querySelector(".stage > *").offsetHeight"""
STEP = 'document.querySelector("[data-testid^=stBidiComponent]").shadowRoot.querySelector(".scrubber").value'


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.mark.parametrize("path", PAGES)
def test_every_page_draws_in_firefox(tab, server, path):
    tab.do("browsingContext.navigate", url="about:blank", wait="complete")  # leaving a page may cut off its fonts
    tab.errors.clear()
    tab.do("browsingContext.navigate", url=server.url + path, wait="complete")
    assert tab.holds(DRAWN)
    if path == "backprop":
        press = [{"type": kind, "value": "\ue014"} for kind in ("keyDown", "keyUp")]  # →
        tab.do("input.performActions", actions=[{"type": "key", "id": "keys", "actions": press}])
        assert tab.holds(f"{STEP} === '1'")
    assert tab.holds("""!document.querySelector("[data-testid=stException], [data-test-script-state=running]")""")
    assert tab.errors == []


def test_code_is_copied_where_the_page_has_no_clipboard(visit):
    page = visit("code")
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.reload()
    settle(page)
    code = page.get_by_test_id("stCode").first
    code.hover()
    code.get_by_role("button").first.click()
    field = page.locator("textarea").first
    field.focus()
    page.keyboard.press("Control+V")
    assert len(field.input_value()) > 100
    assert field.input_value().strip() == code.locator("code").text_content().strip()
