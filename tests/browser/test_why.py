"""/why in Chromium."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from nncore.problems.gallery import GALLERY
from tests.browser.test_problem import go_to


def test_dragging_the_weight_needs_no_server(visit):
    page, sent = visit("why"), []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.webSocketFrameSent", sent.append)
    page.get_by_role("slider", name="Drag").fill("85")
    expect(page.locator(".stop em")).to_have_text(["+0.7", "+1.4", "+0.259", "+0.519", "+0.0796", "+0.0643"])
    expect(page.locator("[data-area=answer]")).to_contain_text("off by 43%")
    assert sent == []


def test_each_view_leads_to_the_next_which_opens_at_its_start(visit):
    page = visit("why")
    for name, start in [
        ("Two paths", "by 2 paths. This is path 1"),
        ("Any weight", "by 4 paths. This is path 1"),
        ("Going backwards", "All the paths"),
        ("The surface", "Bluer"),
    ]:
        page.keyboard.press("End")
        page.get_by_role("button", name=f"{name} →").click()
        expect(page.locator("[data-area=say]")).to_contain_text(start)


def test_a_typed_problem_comes_along_and_its_edges_choose_the_weight(visit):
    page = visit(f"problem?{urlencode({'net': GALLERY['han-kamber'].link, 'notation': 'units'})}")
    go_to(page, "Why")
    page.get_by_text("Any weight", exact=True).click()
    page.locator(".handle").last.click()
    expect(page.locator("[data-area=say]")).to_contain_text("w56 reaches E by one path")
    expect(page.locator("[data-area=sum] .result")).to_have_text("−0.0689")
    page.get_by_role("button", name="Use our example").click()
    expect(page.locator("[data-area=say]")).to_contain_text("by 4 paths")
