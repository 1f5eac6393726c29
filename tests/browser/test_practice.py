"""/practice in Chromium."""

from playwright.sync_api import expect

from benchmarks.site import settle
from nncore.practice.exercises import practice_variant
from tests.diagnosis import student
from tests.practice.test_practice import sheet


def test_the_numbers_on_screen_lead_to_the_answer(visit):
    page = visit("practice?seed=5&topic=gradient")
    v = practice_variant(5)
    shown = [float(text.replace("−", "-")) for text in page.locator(".facts .table > span").all_inner_texts()]
    assert shown == [weight for theta in v.network.thetas for weight in theta.ravel()]

    for bug, reply in [("penalty-missing", "The penalty's pull was left out"), (None, "Right")]:
        D = student.matrices(v.network.thetas, *v.examples, v.lam, bug)[0][v.i - 1, v.j]
        page.get_by_label("Your answer").fill(f"{D:.3f}")
        page.keyboard.press("Enter")
        expect(page.locator(".feedback")).to_contain_text(reply)

    page.get_by_role("button", name="Show the working").click()
    expect(page.locator(".working b")).to_have_text(f"{D:.3f}".replace("-", "−"))


def test_all_ten_can_be_done_by_keyboard(visit):
    page = visit("practice")
    page.get_by_label("Your answer").focus()
    for done, exercise in enumerate(sheet(0).values(), start=1):
        expect(page.get_by_label("Your answer")).to_be_focused()
        page.keyboard.type(exercise.solution)
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"{done} of 10 right")).to_be_visible()
        page.keyboard.press("Enter")
    expect(page.get_by_text("0 of 10 right", exact=True)).to_be_visible()
    assert page.url.endswith("seed=1")


def test_an_answer_stays_text(visit):
    page = visit("practice")
    page.get_by_label("Your answer").fill('"><b>1</b>')
    page.keyboard.press("Enter")
    expect(page.locator(".feedback")).to_contain_text("Write one number")
    expect(page.get_by_label("Your answer")).to_have_value('"><b>1</b>')


def test_the_sheets_keep_the_answers_for_the_key(visit, tmp_path):
    page = visit("practice?seed=7&variants=3")
    page.get_by_role("button", name="Print").click()
    for label, name in [("Download the sheets", "sheets.html"), ("Download the answer key", "key.html")]:
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        download.value.save_as(tmp_path / name)
    sheets, key = (visit((tmp_path / name).as_uri()) for name in ("sheets.html", "key.html"))

    expect(sheets.locator("h1 small")).to_have_text(["Variant 7", "Variant 8", "Variant 9"])
    expect(sheets.locator("li")).to_have_count(30)
    for topic in ("a", "hidden-delta", "sum"):  # the screen recalls these in later exercises
        expect(sheets.locator("article").first).not_to_contain_text(f"{abs(sheet(7)[topic].answer):.4f}")
    answers = [exercise.solution for seed in (7, 8, 9) for exercise in sheet(seed).values()]
    expect(key.locator(".working b")).to_have_text(answers)


def test_answers_are_kept_in_the_browser_until_they_are_cleared(visit):
    page = visit("practice?seed=5")
    page.get_by_label("Your answer").fill(answer := sheet(5)["a"].solution)
    page.keyboard.press("Enter")
    score = page.get_by_text("1 of 10 right")
    expect(score).to_be_visible()
    page.reload()
    expect(score).to_be_visible()
    expect(page.get_by_label("Your answer")).to_have_value(answer)

    page.get_by_role("button", name="Print").click()
    page.get_by_role("spinbutton", name="First variant").fill("9")
    page.keyboard.press("Enter")
    settle(page)
    page.keyboard.press("Escape")
    expect(score).to_be_visible()
    page.get_by_role("button", name="New numbers").click()
    expect(page.get_by_text("0 of 10 right")).to_be_visible()
    page.go_back()
    expect(score).to_be_visible()

    page.get_by_role("button", name="Clear my answers").click()
    expect(score).to_be_hidden()
    page.reload()
    settle(page)
    expect(page.get_by_text("0 of 10 right")).to_be_visible()


def test_hints_come_one_at_a_time_and_a_revealed_answer_does_not_count(visit):
    page, exercise = visit("practice?seed=5&topic=update"), sheet(5, ["update"])["update"]
    for tries in (1, 2):
        page.get_by_label("Your answer").fill(str(70 + tries))
        page.keyboard.press("Enter")
        expect(page.locator(".working p")).to_have_count(tries)
    expect(page.locator(".working")).not_to_contain_text(exercise.solution)
    page.get_by_role("button", name="Show the working").click()
    page.get_by_role("button", name="Hide the working").click()
    expect(page.get_by_role("button", name="Show the working")).to_be_visible()
    page.get_by_label("Your answer").fill(exercise.solution)
    page.keyboard.press("Enter")
    expect(page.locator(".feedback")).to_contain_text("It does not count")
    expect(page.get_by_text("0 of 11 right")).to_be_visible()
