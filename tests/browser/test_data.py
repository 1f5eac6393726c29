"""/data in Chromium: from an upload to its predictions, and what becomes of the upload afterwards."""

import io
import json
import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

import nncore as nn
from benchmarks.reading import survey
from benchmarks.site import settle

ODD = ["a.b **c** :red[d]", "$x$ <img src=q> 宽度", "![i](j.png) <b>k</b>"]


def trees(names=("girth", "soil", "kind"), classes=("elm", "oak"), rows=80):
    rng = np.random.default_rng(0)
    girth = rng.normal(5, 2, rows).round(2)
    columns = [girth, rng.choice(["clay", "sand"], rows), np.where(girth + rng.normal(0, 1, rows) > 5, *classes[::-1])]
    return pd.DataFrame(dict(zip(names, columns, strict=True)))


def upload(page, content, name="trees.csv", to="data_file", wait=settle):
    content = content if isinstance(content, bytes) else content.to_csv(index=False).encode()
    field = page.locator(f"[class*=st-key-{to}_]").first
    before = next(word for word in field.get_attribute("class").split() if word.startswith("st-key-"))
    field.locator("input").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
    expect(field).not_to_contain_class(before)  # the field is replaced once its file has been taken
    wait(page)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def notes(page):
    return page.locator(".data-notes").first


def test_the_page_opens_on_a_trained_sample_that_fits_a_projector(visit):
    page = visit("data")
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    expect(notes(page)).to_contain_text("penguins.csv: 344 rows")
    table = page.locator(".data-table").first.bounding_box()
    assert table["y"] + table["height"] <= 720
    choose(page, "Predict", "body mass (g)")
    expect(page.get_by_text("Predicted against true")).to_be_visible()


def test_from_an_upload_to_downloaded_predictions_and_a_saved_model(visit):
    content = ("Park survey\n" + trees().to_csv(index=False, sep=";", decimal=",")).encode("utf-16")
    data = nn.Dataset.from_table(nn.read_table(content))
    model = nn.fit(data)
    result = nn.evaluate(model, data)
    page = visit("data")
    upload(page, content)
    scores = [f"{score:.1%}" for score in (result.score, result.linear_score, result.constant_score)]
    expect(page.locator(".data-scores b")).to_have_text(scores)
    expect(notes(page)).to_contain_text("above the data. Lines: 1.")

    for girth, kind in [("12", "oak"), ("0.5", "elm")]:
        page.get_by_role("spinbutton", name="girth").fill(girth)
        page.keyboard.press("Enter")
        expect(page.locator(".data-answer b")).to_have_text(kind)

    rows = pd.DataFrame({"soil": ["peat", "clay", "=1+1"], "girth": [9.5, 1.5, 8.0]})
    upload(page, rows, "new.csv", to="data_rows")
    got = pd.read_csv(io.BytesIO(download(page, "Download predictions")))
    assert got["predicted kind"].tolist() == model.predict(rows).tolist() == ["oak", "elm", "oak"]
    assert got["soil"].tolist() == ["peat", "clay", "'=1+1"]

    page.get_by_role("tab", name="Save and load").click()
    saved = download(page, "Model")
    other = visit("data")
    other.get_by_role("tab", name="Save and load").click()
    upload(other, saved, "model.json", to="data_model")
    other.get_by_role("tab", name="Predict").click()
    upload(other, rows, "new.csv", to="data_rows")
    pd.testing.assert_frame_equal(pd.read_csv(io.BytesIO(download(other, "Download predictions"))), got)


def test_an_upload_survives_other_pages_and_is_not_seen_by_other_visitors(visit):
    page = visit("data")
    upload(page, trees())
    page.get_by_role("link", name="Step one of its rows").click()
    expect(page.locator(".stage")).to_contain_text("girth")
    stranger = visit(page.url)
    expect(stranger.get_by_role("alert")).to_contain_text("There is no upload here")
    expect(stranger.locator(".stage")).to_have_count(0)
    stranger.get_by_role("button", name="Use bundled data").click()
    expect(stranger.locator(".stage")).not_to_contain_text("girth")
    page.get_by_role("link", name="Your data").click()
    expect(notes(page)).to_contain_text("trees.csv: 80 rows")
    stranger = visit(page.url)
    expect(stranger.get_by_role("alert")).to_contain_text("There is no upload here")
    expect(stranger.locator(".data-scores")).to_have_count(0)


def test_a_file_of_the_same_name_replaces_everything(visit):
    page = visit("data")
    upload(page, trees())
    page.get_by_role("link", name="Backprop", exact=True).click()
    expect(page.locator(".stage")).to_contain_text("girth")
    page.get_by_role("link", name="Your data").click()
    settle(page)
    upload(page, trees(("length", "ground", "fish"), ("cod", "eel")))
    shown = page.locator("[data-testid=stMain]").text_content()
    assert [word for word in ("girth", "oak", "length") if word in shown] == ["length"]
    page.get_by_role("link", name="Backprop", exact=True).click()
    expect(page.locator(".stage")).to_contain_text("length")


def test_a_failed_upload_keeps_the_old_data_and_can_be_put_right(visit):
    page = visit("data")
    upload(page, trees())
    scores = page.locator(".data-scores").inner_text()
    upload(page, b"mass\tkind\n" + b"1,234\toak\n950\telm\n2,500\toak\n" * 4, "marks.tsv")
    expect(page.get_by_role("alert")).to_contain_text("1,234 on line 2")
    expect(notes(page)).to_contain_text("trees.csv")
    assert page.locator(".data-scores").inner_text() == scores
    page.get_by_role("button", name="Read it another way").click()
    page.get_by_role("combobox", name="Decimal mark").locator("visible=true").click()
    page.get_by_role("option", name="1,234.5").click()
    expect(notes(page)).to_contain_text("marks.tsv: 12 rows")
    expect(page.locator(".data-table").first).to_contain_text("1234")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_role_and_the_header_can_be_overridden(visit):
    page = visit("data")
    upload(page, trees())
    page.get_by_role("button", name="Settings").click()
    choose(page, "Column", "soil")
    choose(page, "Role", "Leave out")
    expect(page.locator(".data-scores")).to_contain_text("Network 1-")
    choose(page, "First row", "Data")
    expect(notes(page)).to_contain_text("81 rows")


def test_odd_names_show_as_typed(visit):
    page = visit("data")
    classes = ("$1$ <i>低</i>", "**hi** %{x}")
    upload(page, trees(ODD, classes), "*my* $file$.csv")
    expect(notes(page)).to_contain_text("*my* $file$.csv")
    for name in ODD:
        expect(page.locator(".data-table").first).to_contain_text(name)
    expect(page.locator(".js-plotly-plot").last.locator(".xtick text")).to_have_text(list(classes))
    upload(page, b"other,columns\n1,2\n", "new.csv", to="data_rows")
    for part, text in [(page.get_by_role("alert"), ", ".join(ODD[:2])), (page.get_by_role("tabpanel").first, ODD[0])]:
        assert text in part.inner_text().replace("\N{WORD JOINER}", "")
    expect(page.locator("[data-testid=stMain] :is(img, .katex)")).to_have_count(0)


def test_a_row_of_a_wide_table_is_typed_a_few_columns_at_a_time(visit):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 70)).round(2)).add_prefix("p")
    page = visit("data")
    upload(page, frame.assign(label=np.where(frame["p1"] > 0, "up", "down")))
    for typed, answer in [("3", "up"), ("-3", "down")]:
        page.get_by_role("spinbutton", name="p1", exact=True).fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".data-answer b")).to_have_text(answer)


def card(page):
    return page.locator(".data-scores")


def test_an_upload_and_its_choices_survive_a_reload_until_they_are_removed(visit):
    page = visit("data")
    upload(page, trees())
    choose(page, "Predict", "girth")
    scores = card(page).inner_text()
    page.reload()
    expect(card(page)).to_have_text(scores, use_inner_text=True)
    [cookie] = [cookie for cookie in page.context.cookies() if cookie["name"] == "backprop_lab_visitor"]
    assert (cookie["httpOnly"], cookie["value"] in page.url) == (True, False)
    link = page.url
    page.get_by_role("button", name="Remove my files").click()
    expect(notes(page)).to_contain_text("penguins.csv")
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("There is no upload here")
    upload(page, trees())
    expect(notes(page)).to_contain_text("trees.csv")


def test_a_runner_up_and_leaving_out_giveaways_take_one_click_each(visit):
    frame = trees().assign(left=lambda f: f.index * 7 % 31, right=lambda f: f.index * 11 % 17)
    page = visit("data")
    upload(page, frame.assign(total=frame["left"] + frame["right"]))
    expect(page.get_by_text("The target is a guess: total.")).to_be_visible()
    expect(card(page)).to_contain_text("Together, these give “total” away: left, right.")
    page.get_by_role("button", name="Leave them out").click()
    expect(card(page)).to_contain_text("Network 5-")
    expect(card(page)).not_to_contain_text("away")
    page.get_by_role("button", name="girth", exact=True).click()
    expect(page.get_by_role("combobox", name="Predict", exact=True)).to_have_value("girth")
    expect(page.get_by_text("is a guess")).to_have_count(0)


def test_several_targets_train_here_and_on_the_teaching_pages(visit):
    page = visit("data")
    upload(page, trees())
    page.get_by_role("button", name="Settings").click()
    choose(page, "Targets", "soil")
    expect(card(page)).to_contain_text("the mean over the targets: kind")
    expect(page.locator(".data-answer")).to_have_count(2)
    page.goto(page.url.split("data?")[0] + "train?data=own&cost=softmax")
    expect(page.locator(".stage")).to_contain_text("The picture shows kind")


def test_choices_outlast_another_way_of_reading(visit):
    frame = trees().assign(girth=lambda f: f["girth"].mask(f.index < 3, -200))
    page = visit("data")
    upload(page, frame)
    expect(notes(page)).to_contain_text("−200 recurs far outside")
    choose(page, "Predict", "soil")
    page.get_by_role("button", name="Settings").click()
    choose(page, "Column", "kind")
    choose(page, "Role", "Leave out")
    choose(page, "Decimal mark", "1,234.5")
    choose(page, "Take these columns as written", "girth")
    expect(notes(page)).not_to_contain_text("200")
    expect(page.locator(".data-table").first.locator("th.target")).to_contain_text("soil")
    expect(card(page)).to_contain_text("Network 1-")


def test_a_loaded_model_is_what_is_exported_in_any_language_and_after_a_reload(visit):
    saved = nn.save_model(nn.fit(nn.Dataset.from_table(trees())))
    page = visit("data")
    page.get_by_role("tab", name="Save and load").click()
    upload(page, saved, "model.json", to="data_model")
    assert json.loads(download(page, "Model")) == json.loads(saved)
    assert b"girth" in download(page, "Script")
    assert "girth".encode("utf-16-le") in download(page, "Weights")
    page.locator(".st-key-menu_lang button").first.click()
    page.get_by_role("menuitem", name="简体中文").click()
    expect(page.locator("h1")).not_to_have_text("Your data")
    page.reload()
    expect(page.get_by_role("spinbutton", name="girth")).to_be_visible()
    stranger = visit(page.url.replace("zh-Hans", "en"))
    expect(stranger.get_by_role("alert")).to_contain_text("The model that was loaded is no longer here")


def test_training_bears_other_controls_and_can_be_stopped(visit):
    k = np.random.default_rng(0).integers(150, size=40_000)
    slow = pd.DataFrame({"a": k + np.sin(range(len(k))), "b": np.cos(range(len(k))), "label": [f"k{n}" for n in k]})
    page = visit("data")
    upload(page, trees())
    upload(page, slow, "slow.csv", wait=lambda page: expect(page.get_by_text("Training on slow.csv")).to_be_visible())
    page.get_by_role("spinbutton", name="girth").fill("12")
    page.keyboard.press("Enter")
    expect(page.locator(".data-answer b")).to_have_text("oak")
    page.reload()
    expect(page.locator(".data-answer")).to_be_attached()  # by when nothing moves any more
    page.get_by_role("button", name="Stop").locator("visible=true").click()
    expect(page.get_by_text("You stopped it")).to_be_visible()
    settle(page)
    expect(notes(page)).to_contain_text("trees.csv")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_file_over_the_limit_gets_a_visible_message(visit, tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(220 * 2**20)
    page = visit("data")
    page.locator("input[type=file]").first.set_input_files(path)
    expect(message := page.get_by_role("alert").filter(has_text="200")).to_be_in_viewport()
    assert message.bounding_box()["width"] > 200


def test_many_classes_and_long_lists_can_be_read_in_full(visit):
    k = np.arange(1200) % 40
    frame = pd.DataFrame({"x": k + np.sin(range(1200)), "label": [f"The long name of class {n:02}" for n in k]})
    page = visit("data")
    upload(page, frame.assign(label=frame["label"].mask(frame.index % 41 == 0)))
    expect(page.locator(".data-pairs div").first).to_contain_text(re.compile(r"…\d\d→…\d\d"))
    notes(page).get_by_text("(30 in all)").click()
    expect(notes(page).locator("details div")).to_have_text(", ".join(map(str, range(2, 1202, 41))))
    page.get_by_role("tab", name="Mistakes").click()
    expect(page.locator(".data-matrix tr")).to_have_count(41)


def test_the_teaching_pages_say_when_they_use_a_sample(visit):
    page = visit("data")
    upload(page, survey(8000))
    for name in ("Train", "Symmetry"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page).to_have_url(re.compile(f"{name.lower()}.*data=own"))
        settle(page)
        expect(page.get_by_text("a random 5,000 of your 6,400 training rows")).to_be_in_viewport()
        box = page.locator(".player").bounding_box()
        assert box["y"] + box["height"] <= 720
