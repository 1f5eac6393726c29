"""The guide in Chromium, from Home to its last card."""

import re

from playwright.sync_api import expect

from benchmarks.site import settle
from nncore.messages import Message
from tests.browser.test_problem import go_to, query
from ui.guide.cards import CARDS

LIT = """(player) => [...player.querySelectorAll("*")]
  .filter((part) => getComputedStyle(part).outlineStyle === "solid" && !part.matches(":focus-visible")).length"""
SAID = {3: "The sum goes through", 6: "That is", 8: "This is path 1", 11: "The error starts", 12: "collects the errors"}


def card(page):
    return page.locator(".st-key-guide")


def test_it_can_be_walked_to_its_end(visit):
    page = visit("")
    page.get_by_role("link", name="Start here").click()
    for number, (_chapter, each) in enumerate(CARDS, start=1):
        expect(card(page)).to_contain_text(f"{number} / {len(CARDS)}")
        page.wait_for_url(re.compile(f"/{each.link.partition('?')[0]}\\?"))
        settle(page)
        if number in SAID:
            expect(page.locator(".say, [data-area=say]")).to_contain_text(SAID[number])
        assert page.get_by_test_id("stToast").count() == 0
        assert page.locator(".player").first.evaluate(LIT) > 0, each
        assert sum(answer.is_right for answer in each.answers) == bool(each.answers)
        if number == 12:  # the keys work, though "Next" has the focus
            page.keyboard.press("ArrowRight")
            expect(page.locator(".say")).to_contain_text("Unit 2")
        if each.spot == "sketch":
            page.locator("canvas.pad").click()
            expect(page.locator(".player.reading")).to_contain_text("Sized and centred")
        box = page.locator(".player").first.bounding_box()
        assert box["y"] + box["height"] <= 725, each
        for answer in each.answers:
            card(page).get_by_text(str(Message(answer.text)), exact=True).click()
            expect(card(page)).to_contain_text(f"{'✓' if answer.is_right else '✗'} {Message(answer.reply)}")
        if number < len(CARDS):
            card(page).get_by_role("button", name="Next").click()
    expect(card(page).get_by_role("button", name="Next")).to_have_count(0)


def test_it_can_be_left_and_resumes_where_it_was(visit):
    page = visit("why?guide=7&notation=wb")
    go_to(page, "Unrolling")
    card(page).get_by_role("button", name="Show me").click()
    expect(page.get_by_role("slider", name="Drag")).to_be_visible()
    page.locator(".st-key-guide_leave button").first.click()
    expect(card(page)).to_be_hidden()
    go_to(page, "Home")
    page.get_by_role("link", name="Carry on with the guide").click()
    expect(card(page)).to_contain_text("7 /")
    assert query(page).items() >= {"guide": "7", "notation": "wb"}.items()
    page.goto(page.url.partition("why")[0])  # a later visit
    page.get_by_role("link", name="Carry on with the guide").click()
    expect(card(page)).to_contain_text("7 /")
