"""Taking a step away in Chromium: as SVG, PNG and LaTeX, and printed. Poppler reads the PDFs."""

import re
import struct
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from nncore.problems.problem import Problem
from nncore.problems.worked import WORKED
from nncore.scenes.export import html_file
from nncore.scenes.panels import Text
from nncore.scenes.scene import Scene
from nncore.scenes.stepper.lesson import Shown
from nncore.scenes.stepper.lessons import forward_scene
from nncore.training.plan import Plan
from tests.programs import program

SVG = "{http://www.w3.org/2000/svg}"
NAME = '<b>&"size"'


@pytest.fixture
def exported(visit, tmp_path):
    def open_file(scene, query="", **options):
        (tmp_path / "scene.html").write_text(html_file(scene.pack(), "A lesson", "en"), "utf-8")
        page = visit((tmp_path / "scene.html").as_uri() + query, **options)
        page.wait_for_selector(".panel > *")
        return page

    return open_file


@pytest.fixture
def lesson():
    pencil = WORKED["pencil"]
    return forward_scene(Shown(pencil.networks[0], Problem(pencil.examples, input_names=[NAME, "age"]), Plan(steps=0)))


def poppler(tool, *arguments, pdf):
    return subprocess.run([program(tool), *arguments], input=pdf, capture_output=True, check=True).stdout.decode()


def printed(page):
    """Each page's text without its spaces, the paper's width ÷ height, and the number of raster images."""
    pdf = page.pdf(prefer_css_page_size=True)
    texts = poppler("pdftotext", "-raw", "-", "-", pdf=pdf).split("\f")[:-1]
    width, height = re.search(r"size: +([\d.]+) x ([\d.]+)", poppler("pdfinfo", "-", pdf=pdf)).groups()
    images = poppler("pdfimages", "-list", "-", pdf=pdf).count(" image ")
    return [squeezed(text) for text in texts], float(width) / float(height), images


def squeezed(text):
    return "".join(text.split())


def saved(page, label):
    page.get_by_role("button", name="Save this step").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path().read_bytes()


def test_the_svg_has_the_steps_numbers_and_edges_and_the_png_is_twice_its_size(visit):
    page = visit("backprop?step=delta2")
    svg = ElementTree.fromstring(saved(page, "Picture as SVG"))
    texts = [text.text for text in svg.iter(f"{SVG}text")]
    shown = page.locator(".value, .error:visible, .cells span").all_text_contents()
    assert {*shown, "δ"} - {""} <= set(texts)
    assert squeezed(page.locator(".say").text_content()) in squeezed("".join(texts))
    edges = [path for path in svg.iter(f"{SVG}path") if re.fullmatch(r"M[\d.,]+L[\d.,]+", path.get("d"))]
    assert len(edges) == 9
    assert len(list(svg.iter(f"{SVG}polygon"))) == page.locator(".arrow").count() > 0
    assert not {f"{SVG}image", f"{SVG}foreignObject"} & {part.tag for part in svg.iter()}
    assert not re.search("Code|Predict", "".join(texts))
    assert struct.unpack(">II", saved(page, "Picture as PNG")[16:24]) == (2560, 1440)


def test_the_picture_is_the_same_on_a_dark_phone_that_conceals_the_result(exported, lesson):
    plain = saved(exported(lesson, "?step=2"), "Picture as SVG")
    phone = exported(lesson, "?step=1&predict=1", width=390, height=844, color_scheme="dark")
    phone.keyboard.press("ArrowRight")
    expect(phone.locator(".concealed")).to_have_count(1)
    assert saved(phone, "Picture as SVG") == plain
    expect(phone.locator(".concealed")).to_have_count(1)
    assert NAME in "".join(ElementTree.fromstring(plain).itertext()).replace("\n", "")


def test_the_keyboard_reaches_the_latex(exported, lesson):
    page = exported(lesson, "?step=2", width=390, height=844)
    opener, source = page.get_by_role("button", name="Save this step"), page.get_by_role("textbox")
    opener.focus()
    for key in ["Enter", "ArrowDown", "ArrowDown", "Enter", "Tab"]:
        page.keyboard.press(key)
    latex = lesson.panels[1].steps[2].latex
    assert source.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == latex
    box = source.bounding_box()
    assert 0 < box["x"] < box["x"] + box["width"] < 390
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "a-lesson-2.tex"
    assert download.value.path().read_text("utf-8") == latex + "\n"
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    expect(opener).to_have_attribute("aria-expanded", "false")


def test_printing_gives_a_vector_page_for_each_step_and_leaves_the_player_as_it_was(visit):
    page = visit("backprop?step=4")
    before, children = page.locator(".player").inner_html(), page.locator("body > *").count()
    pages, shape, images = printed(page)
    assert len(pages) == int(page.locator(".scrubber").get_attribute("max")) + 1 == len(set(pages))
    assert (shape, images) == (pytest.approx(16 / 9), 0)
    assert squeezed(page.locator(".say").text_content()) in pages[4]
    assert not re.search("Settings|Predict", "".join(pages))
    assert (page.locator(".player").inner_html(), page.locator("body > *").count()) == (before, children)


def test_a_film_prints_its_present_frame_and_an_ambient_one_has_no_menu(exported):
    film = Scene("film", [Text("a", [f"<p>Frame {n}</p>" for n in range(100)])], 100, fps=30)
    assert printed(exported(film, "?step=7"))[0] == ["Frame7"]
    assert printed(exported(replace(film, frames=3)))[0] == ["Frame0", "Frame1", "Frame2"]
    expect(exported(replace(film, ambient=True)).get_by_role("button", name="Save this step")).to_have_count(0)


def test_a_paper_scene_flows_over_portrait_pages(exported):
    lines = "".join(f"<p>Line {n}.</p>" for n in range(200))
    page = exported(Scene("paper", [Text("a", f"<button class=chip data-print>Print</button>{lines}")]))
    page.evaluate("window.print = () => { window.asked = true }; null")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.asked")
    for _ in ("by the button", "by the browser's command"):
        pages, shape, _images = printed(page)
        assert len(pages) > 2 and shape < 1
        assert "".join(pages) == "".join(f"Line{n}." for n in range(200))
