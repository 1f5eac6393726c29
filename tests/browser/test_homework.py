"""/homework in Chromium: set for sixty, answered from the printed sheets by an independent oracle, and marked."""

import math

import pandas as pd
from playwright.sync_api import expect

from benchmarks.site import settle

READ = """(sheets) => sheets.map((sheet) => {
  const numbers = (parts) => [...parts].map((each) => Number(each.textContent.replace("−", "-")));
  const items = [...sheet.querySelectorAll("li")];
  return {
    weights: numbers(sheet.querySelectorAll(".facts .table > span")),
    examples: numbers(sheet.querySelectorAll(".facts td")),
    lam: Number(sheet.querySelector(".stated").textContent.match(/λ = ([\\d.]+)/)[1]),
    place: [...items[6].querySelector(".blank .scripts").lastChild.textContent].map(Number),
    alpha: Number(items[7].textContent.match(/= (0\\.\\d+)/)[1]),
    options: [...items[8].querySelectorAll(".givens > span")].map((each) => each.textContent),
  };
})"""
PLANS = {  # a student's slip: the question that it spoils, and those that then follow through
    None: (None, []),
    "bias-missing": (1, None),
    "cost-log10": (3, []),
    "derivative-missing": (5, [6, 7, 8]),
    "penalty-missing": (7, [8]),
    "uphill": (8, []),
}


def work(sheet, slip):
    """A student with a calculator, who goes on from their own rounded answers."""
    w, (i, j), lam = sheet["weights"], sheet["place"], sheet["lam"]
    first, last, examples = [w[:3], w[3:6]], w[6:], [sheet["examples"][:3], sheet["examples"][3:]]

    def g(z):
        return 1 / (1 + math.exp(-z))

    def hidden(x, bias=1):
        return [g(row[0] * bias + row[1] * x[0] + row[2] * x[1]) for row in first]

    def out(a):
        return g(last[0] + last[1] * a[0] + last[2] * a[1])

    (x, other), a = examples, hidden(examples[0])
    if slip == "bias-missing":  # and then gives up
        return [round(hidden(x, 0)[i - 1], 3), *[""] * 8]
    a[i - 1] = round(a[i - 1], 3)
    h, a2 = round(out(a), 3), hidden(other)
    log = math.log10 if slip == "cost-log10" else math.log
    losses = [-log(said if y else 1 - said) for said, y in [(out(hidden(x)), x[2]), (out(a2), other[2])]]
    J = sum(losses) / 2 + lam / 4 * sum(each**2 for row in (*first, last) for each in row[1:])
    delta = round(last[i] * (h - x[2]) * (1 if slip == "derivative-missing" else a[i - 1] * (1 - a[i - 1])), 3)
    Delta = round(delta * x[j - 1] + last[i] * (out(a2) - other[2]) * a2[i - 1] * (1 - a2[i - 1]) * other[j - 1], 3)
    D = round((Delta + lam * first[i - 1][j] * (slip != "penalty-missing")) / 2, 3)
    new = first[i - 1][j] + sheet["alpha"] * D * (1 if slip == "uphill" else -1)
    letter = next(each[0] for each in sheet["options"] if "Unequal" in each)
    return [a[i - 1], h, round(J, 3), round(h - x[2], 3), delta, Delta, D, round(new, 3), letter]


def download(page, label, path):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    started.value.save_as(path)
    return path


def test_sixty_students_are_set_homework_and_marked(visit, tmp_path):
    page, names = visit("homework"), [f"s{number:02}" for number in range(60)]
    page.get_by_role("textbox", name="Class list").fill("\n".join(names))
    page.get_by_role("button", name="Make the homework").click()
    expect(page.get_by_role("button", name="Sheets to print")).to_be_disabled()  # until the secret is safe
    saved = download(page, "Homework file", tmp_path / "homework.json")
    assert page.url.endswith("/homework")
    printed = visit(download(page, "Sheets to print", tmp_path / "sheets.html").as_uri())
    sheets, slips = printed.locator("article").evaluate_all(READ), [*PLANS, "derivative-missing", None, None, None] * 6
    assert len({str(each) for each in sheets}) == 60
    rows = [[name.upper(), *work(sheet, slip)] for name, sheet, slip in zip(names, sheets, slips, strict=True)]
    frame = pd.DataFrame(rows, columns=["Student", *(f"Question {number}" for number in range(1, 10))])
    frame.astype(str).apply(lambda each: each.str.replace(".", ",")).to_csv(
        tmp_path / "answers.csv", sep=";", index=False
    )

    page = visit("homework?view=mark")  # a week later
    for key, file in [("answers", tmp_path / "answers.csv"), ("file", saved)]:
        page.locator(f"[class*=st-key-homework_{key}_] input").set_input_files(file)
        expect(page.get_by_text("The answers are here" if key == "answers" else "went wrong most")).to_be_visible()
        settle(page)
    expect(page.locator("[data-area=say]")).to_contain_text("Q5, Hidden δ, went wrong most: for 12. 60 of 60 handed in")
    marks = pd.read_csv(download(page, "Marks as CSV", tmp_path / "marks.csv"))
    for (_at, row), slip in zip(marks.iterrows(), slips, strict=True):
        (spoiled, following), found = PLANS[slip], {number: row[f"Q{number}"] for number in range(1, 10)}
        assert (found.pop(spoiled, None), row.score) == (slip, 0 if following is None else 9 - bool(slip))
        assert all(
            mark == ("blank" if following is None else "follow-through" if number in following else "right")
            for number, mark in found.items()
        )
    page.get_by_role("button", name="Open this step").click()
    expect(page.locator(".say")).to_contain_text("collects the errors")
