"""/problem in Chromium: typing an exercise in, and taking it to the other pages and away."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.site import settle
from nncore.problems.gallery import GALLERY
from tests.browser.test_take_away import printed

HAN = {"data": "typed", "net": GALLERY["han-kamber"].link}
KEYS = "3-2-1\t\t\t.9\t\t-.4\t.2\t.4\t-.5\t.2\t-.3\t.1\t.2\t.1\t-.3\t-.2\t1\t0\t1\t1"


def box(page, name):
    return page.locator(f'.editor [name="{name}"]')


def query(page):
    return {name: value for name, [value] in parse_qs(urlsplit(page.url).query).items()}


def new_weights(page):
    return page.locator("[data-answer]")


def go_to(page, title):
    page.get_by_role("link", name=title, exact=True).click()
    settle(page)


def paste(page, name, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    box(page, name).focus()
    page.keyboard.press("Control+V")


@pytest.mark.parametrize("pause", [0, 30])
def test_an_exercise_is_typed_by_keyboard_alone(visit, pause):
    """With a pause, answers arrive while further keys are being pressed."""
    page = visit("problem")
    expect(box(page, "sizes")).to_be_focused()
    for count, key in enumerate(KEYS, start=1):
        page.keyboard.press(key.replace("\t", "Tab"), delay=pause)
        if count == len("3-2-1"):
            expect(box(page, "x1.3")).to_be_visible()
    expect(new_weights(page)).to_contain_text("0.2181−0.2608−0.1380")
    weights = [float(text.replace("−", "-")) for text in new_weights(page).locator(".table > *").all_inner_texts()]
    assert weights == pytest.approx(
        [-0.408, 0.192, 0.4, -0.508, 0.194, -0.306, 0.1, 0.194, 0.218, -0.261, -0.138], abs=6e-4
    )
    expect(box(page, "y1.1")).to_be_focused()
    expect(new_weights(visit(page.url))).to_have_text(new_weights(page).text_content())


def test_a_stray_character_is_marked_and_outlasts_a_reload(visit):
    page = visit("problem")
    box(page, "w2.1.1").fill("0.9<b>_~")
    expect(page.locator(".editor [aria-invalid=true]")).to_have_attribute("name", "w2.1.1")
    page.wait_for_url(re.compile("net="))
    page.reload()
    expect(page.locator(".editor [role=alert]")).to_contain_text("“0.9<b>_~” is not a number")
    expect(box(page, "w2.1.1")).to_have_value("0.9<b>_~")
    expect(box(page, "w2.1.2")).to_have_value("-0.7")
    box(page, "w2.1.1").fill("9/10")
    expect(new_weights(page)).to_contain_text("0.9234")


def test_a_paste_spreads_over_the_grid_or_says_why_not(visit):
    page = visit("problem")
    paste(page, "w1.1.0", "array([[1, 2],\n       [3, 4]])")
    expect(page.locator(".editor [role=alert]")).to_contain_text("This is 2 × 2")
    paste(page, "x1.1", "0\t0\t0\r\n0\t1\t1\r\n1\t1/2\t1\r\n")
    expect(box(page, "x3.2")).to_have_value("0.5")
    paste(page, "w1.1.0", "[1 2 3; 4 5 6]")
    expect(box(page, "w1.2.2")).to_have_value("6")
    expect(new_weights(page)).to_be_visible()


def test_the_gallery_does_not_lose_what_was_typed(visit):
    page = visit("problem")
    box(page, "x1.1").fill("7")
    page.wait_for_url(re.compile("x1_7"))
    page.reload()
    page.get_by_role("combobox", name="Published examples").click()
    page.get_by_role("option", name="Han and Kamber").click()
    expect(new_weights(page)).to_contain_text("w46 = −0.2608")
    page.get_by_role("button", name="Back to what I typed").click()
    expect(box(page, "x1.1")).to_have_value("7")


def test_the_problem_and_its_notation_follow_the_visitor(visit):
    page = visit("problem?preset=han-kamber&notation=units")
    page.get_by_role("button", name="Step through it").click()
    page.wait_for_url(re.compile("/backprop"))
    expect(page.locator("[data-step]")).to_contain_text("0.4739")
    for title, shown in [("Forward", "0.4739"), ("Gradient check", "θ6"), ("Unrolling", "3-2-1"), ("Train", "E")]:
        go_to(page, title)
        assert query(page).items() >= {**HAN, "notation": "units"}.items()
        expect(page.locator(".player").first).to_contain_text(shown if title != "Unrolling" else "Θ")
    go_to(page, "Practice")
    assert query(page) == {"notation": "units"}


def test_so_do_its_changes_in_a_stepper(visit):
    page = visit(f"backprop?{urlencode(HAN)}&edit=0_1_1_1_0.75&alpha=0.3")
    go_to(page, "Gradient check")
    go_to(page, "Your problem")
    expect(box(page, "w1.1.1")).to_have_value("0.75")
    expect(box(page, "alpha")).to_have_value("0.3")


def test_a_stepper_opens_what_it_shows_in_the_editor(visit):
    page = visit("backprop?preset=mazur&notation=wb")
    page.locator(".st-key-header").get_by_role("button", name="edit").first.click()
    expect(box(page, "w1.1.1")).to_have_value("0.15")
    assert query(page)["notation"] == "wb"


def test_the_switch_changes_the_sign_of_delta_and_keeps_the_step(visit):
    page = visit(f"backprop?{urlencode(HAN)}&step=delta3")
    expect(page.locator(".numbers .result")).to_have_text("−0.1312")
    page.locator(".st-key-menu_notation button").first.click()
    page.get_by_role("menuitem", name="Numbered units").click()
    expect(page.locator(".numbers .result")).to_have_text("0.1312")
    expect(page.locator(".numbers")).to_contain_text("δ6")


def test_with_no_targets_other_pages_lead_back_to_the_editor(visit):
    page = visit(f"train?{urlencode({'data': 'typed', 'net': 'sizes_1-1~w1.1_1_2~x1_3'})}")
    expect(page.get_by_role("alert")).to_contain_text("needs targets")
    page.get_by_role("link", name="Edit the problem").click()
    expect(box(page, "x1.1")).to_have_value("3")


def test_homes_dictionary_is_all_typeset(visit):
    table = visit("").locator(".st-key-dictionary table")
    expect(table.locator(".katex")).to_have_count(4 * 8)
    expect(table).not_to_contain_text("$")


def test_the_solution_is_printed_and_downloaded(visit):
    page = visit("problem?preset=mazur&notation=nielsen&view=solution")
    expect(page.locator(".paper")).to_contain_text("0.149780716")
    for label, start in [("LaTeX", "\\documentclass"), ("Markdown", "# Worked solution")]:
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        text = download.value.path().read_text("utf-8")
        assert text.startswith(start)
        assert "0.149780716" in text
    pages, shape, images = printed(page)
    assert (shape < 1, images) == (True, 0)
    assert ("0.593269992" in "".join(pages), "Thenewweights" in "".join(pages), "Markdown" in "".join(pages)) == (
        1,
        1,
        0,
    )
