"""/gradient-check in Chromium."""

import io
import unicodedata

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import nncore as nn
from benchmarks.site import settle
from nncore.problems.problem import Problem
from tests.diagnosis import student
from tests.diagnosis.coder import Code, named
from tests.diagnosis.record_octave import FOLDER

X, Y = Problem.from_shape("pinwheel", 40, test_share=0.5).train  # the page's own setup
NET, LAM = nn.Network.random([2, 4, 3]), 0.1
RIGHT = student.gradient(NET.thetas, X, Y, LAM)


def numbers(locator):
    texts = (unicodedata.normalize("NFKC", text) for text in locator.all_inner_texts())
    return np.array([float(text.replace("−", "-").replace("·10", "e")) for text in texts])


def test_the_secant_closes_on_the_tangent(visit):
    page = visit("gradient-check?weight=14")
    slopes = page.locator("[data-area=formula] .result")
    expect(page.locator("[data-area=say]")).to_contain_text("J bends")
    assert numbers(slopes)[1] == pytest.approx(RIGHT[13], rel=1e-7)
    for _ in range(13):
        page.keyboard.press("ArrowRight")
    expect(page.locator("[data-area=formula]")).to_contain_text("2 × 0.0001")
    assert_allclose(numbers(slopes), RIGHT[13], rtol=1e-7)
    page.keyboard.press("End")
    expect(page.locator("[data-area=say]")).to_contain_text("ε is too small")

    page.get_by_title("Next weight").click()
    page.wait_for_url("**weight=15**")
    settle(page)
    assert numbers(slopes)[1] == pytest.approx(RIGHT[14], rel=1e-7)


def test_every_weight_is_shown_and_can_be_downloaded(visit):
    page = visit("gradient-check?view=all")
    expect(page.locator(".headline")).to_contain_text("right at all 27")
    assert_allclose(numbers(page.locator(".pairs .delta")), RIGHT, rtol=1e-5)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this table").click()
    table = pd.read_csv(download.value.path())
    assert_allclose(table[["Backpropagation", "Numerical"]].T, [RIGHT, RIGHT], atol=1e-8)
    assert table[["l", "i", "j"]].iloc[13].tolist() == [2, 2, 0]


def test_a_large_check_takes_a_sample_and_says_so(visit):
    page = visit("gradient-check?view=all&data=digits&hidden=25")
    expect(page.locator(".headline")).to_contain_text("of the 10,285 weights was checked")
    expect(page.locator("[data-verdict=right]")).to_have_count(2)


def test_a_bug_is_planted_by_keyboard(visit):
    page = visit("gradient-check?view=plant")
    expect(page.locator("[data-area=moral]")).to_contain_text("J still falls")
    page.locator("[name=none]").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".pairs .is-wrong")).to_have_count(4 + 3)
    expect(page.locator("[name=bias-regularized]")).to_be_focused()
    wrong = student.gradient(NET.thetas, X, Y, LAM, "bias-regularized")
    assert_allclose(numbers(page.locator(".pairs .delta")), wrong, rtol=5e-3)
    assert "bug=bias-regularized" in page.url


def test_a_setup_that_hides_the_bug_says_so(visit):
    page = visit("gradient-check?view=plant&bug=penalty-missing&lambda=0")
    expect(page.locator(".headline")).to_contain_text("These settings hide this bug")


def test_the_hidden_bug_is_the_one_that_gives_the_evidence(visit):
    page = visit("gradient-check?view=find&case=2", 390, 844, has_touch=True)
    expect(page.locator(".pairs .delta")).to_have_count(27)
    shown = numbers(page.locator(".pairs .delta"))
    fits = [np.allclose(shown, student.gradient(NET.thetas, X, Y, LAM, bug), 5e-3, 1e-6) for bug in student.BUGS]
    page.locator(f"[name={student.BUGS[fits.index(False)]}]").tap()
    expect(page.locator(".reply")).to_contain_text("Not that one")
    page.locator(f"[name={student.BUGS[fits.index(True)]}]").tap()
    expect(page.locator(".headline")).to_contain_text("You found it")
    page.get_by_role("button", name="Another bug").tap()
    expect(page.locator(".headline")).to_contain_text("Case 3")


def test_pasted_and_uploaded_gradients_are_judged(visit):
    page = visit("gradient-check?view=code&problem=course")
    verdict = page.locator(".player:not(.specimen) .headline")

    def paste(text):
        page.get_by_role("textbox", name="Your gradient").fill(text)
        page.get_by_role("button", name="Check", exact=True).click()

    paste((FOLDER / "course-wrong-short.txt").read_text())
    expect(verdict).to_contain_text("It first goes wrong in D1")
    expect(page.locator(".finding")).to_contain_text("g′(a) was used instead of g′(z)")
    upper, lower = (numbers(page.locator(f".pairs .is-wrong > :nth-child({n})")) for n in (1, 2))
    assert (upper != lower).sum() == len(upper) > 10
    right = (FOLDER / "course-right-long.txt").read_text()
    paste(right.replace("J = 2.146", "J = 7.146"))
    expect(verdict).to_contain_text("The gradient is right, but J is wrong")
    paste("0.1 **bold**")
    expect(page.get_by_test_id("stAlert")).to_contain_text("“**bold**”, which is not a number")

    page.get_by_role("button", name="Upload a file").click()
    page.locator("input[type=file]").set_input_files(FOLDER / "course-right-saved-v7.mat")
    expect(verdict).to_contain_text("The gradient and J are right")
    page.keyboard.press("Escape")

    rounded = io.StringIO()
    np.savetxt(rounded, np.loadtxt(FOLDER / "course-right-long.txt", skiprows=2), "%.2f")
    paste(rounded.getvalue())
    expect(verdict).to_contain_text("Print more digits")
    assert page.url.endswith("/code?problem=course")


def test_a_network_of_ones_own_leads_to_the_step_that_went_wrong(visit, tmp_path):
    code = Code.random([3, 4, 2], 3, "relu", "softmax")
    J, dW, db, cache = code.run(spoil="dZ1")
    np.savez(tmp_path / "check.npz", X=code.X, Y=code.Y, J=J, **named(code.W, code.b), **named(dW, db, "d"), **cache)
    page = visit("code?code=own")
    page.get_by_role("button", name="Upload a file").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "check.npz")
    expect(page.locator(".headline")).to_contain_text("It first goes wrong in dZ1")
    page.keyboard.press("Escape")
    right = code.run()[3]["dZ1"]
    assert_allclose(numbers(page.locator(".entries").last.locator("span")), right.ravel(), rtol=0.01)
    page.get_by_role("button", name="See this step").click()
    expect(page.locator(".say")).to_contain_text("collects the errors")
    expect(page.locator(".numbers")).to_contain_text("dZ")
