"""Links, exported players, and visitors who differ."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.site import serve, settle
from ui.shell.navigation import PAGES


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path or "home")
def test_a_page_fits_a_phone_and_its_player_fits_a_projector(turn_to, path):
    page = turn_to(path)
    for player in page.locator("[data-step]").all()[:1]:
        box = player.bounding_box()
        assert box["y"] + box["height"] <= 720
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function("(m = document.querySelector('[data-testid=stMain]')).scrollWidth <= m.clientWidth + 1")


@pytest.mark.parametrize("path", ["train?preset=few&seed=4&lambda=0.1", "symmetry?seed=9&width=6"])
def test_a_copied_link_opens_the_same_moment(visit, path):
    page = visit(path)
    page.locator(".scrubber").fill("60")
    expect(page).to_have_url(re.compile("step="))
    again = visit(page.url)
    assert again.locator("[data-step]").get_attribute("data-step") not in ("0", "1000")
    assert again.locator(".player").inner_text() == page.locator(".player").inner_text()


def test_a_bad_link_falls_back_with_a_notice(visit):
    page = visit("train?hidden=9999-9999&alpha=nan&steps=![x](y)&step=-3")
    expect(page.get_by_test_id("stToast").first).to_be_visible()
    expect(page.locator(".unit:not(.bias)")).to_have_count(10)
    assert "hidden" not in page.url
    assert page.get_by_test_id("stToast").locator("img").count() == 0


def test_a_page_remembers_its_setup_and_the_language_follows(visit):
    page = visit("symmetry?width=8&lang=zh-Hans")
    page.locator("a[href*='/forward']").first.click()
    expect(page.locator("h1")).to_contain_text("前向传播")
    expect(page).to_have_url(re.compile(r"forward\?lang=zh-Hans$"))
    page.locator("a[href*='/symmetry']").first.click()
    expect(page).to_have_url(re.compile("width=8"))


def test_exported_players_work_with_the_server_stopped(visit, tmp_path):
    shown = {}
    with serve() as server:
        for path in ["backprop?step=7", "train?step=40", "symmetry?step=40"]:
            page = visit(server.url + path)
            with page.expect_download() as download:
                page.get_by_role("button", name="Download this player").click()
            download.value.save_as(file := tmp_path / download.value.suggested_filename)
            page.keyboard.press("Home")
            page.locator(".transport .next").click()
            shown[file] = page.locator(".spoken").text_content()
    for file, text in shown.items():
        page = visit(file.as_uri() + "?step=0")
        expect(page.locator("[data-step]")).to_have_attribute("data-step", "0")
        page.keyboard.press("ArrowRight")
        expect(page.locator(".spoken")).to_have_text(text)
        expect(page.locator("[data-set]:visible, [data-send]:visible, [data-open]:visible")).to_have_count(0)


def test_two_visitors_keep_their_own_data_and_language(visit, tmp_path):
    visitors = []
    for locale, column in [("zh-TW", "<b>身高</b>"), ("en-GB", "$weight$")]:
        rows = "".join(f"{n * 7 % 13}.5,{n * 5 % 11}.25,{'ab'[n * 7 % 13 > 6]}\n" for n in range(60))
        (file := tmp_path / "same name.csv").write_text(f"{column},other,class\n{rows}", encoding="utf-8")
        page = visit("data", locale=locale)
        page.locator("input[type=file]").first.set_input_files(file)
        expect(page.get_by_test_id("stMain")).to_contain_text("same name.csv")
        settle(page)
        visitors.append((page, column))
    for (page, column), title in zip(visitors, ["反向傳播", "Backpropagation"], strict=True):
        page.locator("a[href*='/backprop']").first.click()
        expect(page.locator("h1")).to_contain_text(title)
        expect(page.locator(".side.left .name").nth(1)).to_have_text(column)
    stranger = visit(visitors[0][0].url)
    expect(stranger.get_by_text("never travels in a link")).to_be_visible()
    expect(stranger.get_by_test_id("stMain")).not_to_contain_text("身高")
