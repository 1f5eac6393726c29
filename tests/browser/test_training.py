"""/train, /symmetry and /digits in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from scipy.io import savemat

import nncore as nn
from benchmarks.site import settle
from nncore.problems.problem import Problem
from ui.settings.data_choice import all_digits

CIRCLE = Problem.from_shape("circle")
START = nn.Network.random([2, 4, 3, 1], activation="tanh")


def cost_on_show(page):
    return float(page.locator(".stat b").first.text_content())


def test_a_run_plays_to_its_end_rewinds_and_trains_on(visit):
    page, run = visit("train"), nn.train(START, *CIRCLE.train, steps=1000, learning_rate=0.3)
    player = page.locator("[data-step]")
    expect(player).to_have_attribute("data-step", "500")
    assert cost_on_show(page) == pytest.approx(run.costs[500], rel=5e-3)
    page.get_by_role("button", name="Train on").click()
    expect(player).to_have_attribute("data-step", "1000")
    assert cost_on_show(page) == pytest.approx(run.costs[1000], rel=5e-3)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(player).to_have_attribute("data-step", "1")
    assert cost_on_show(page) == pytest.approx(run.costs[1], rel=5e-3)


def test_step_through_this_moment_opens_exactly_these_weights(visit):
    page = visit("train?step=40&optimizer=adam&alpha=0.03&batch=32&seed=2")
    step = int(page.locator("[data-step]").get_attribute("data-step"))
    page.get_by_role("button", name="Step through this moment").click()
    problem, start = Problem.from_shape("circle", seed=2), nn.Network.random([2, 4, 3, 1], 2, "tanh")
    run = nn.train(start, *problem.train, 0, "adam", step, 0.03, batch_size=32, seed=2)
    expect(page.locator(".note")).to_contain_text(f"iteration {step + 1}")
    assert float(page.locator(".note b").text_content().split("=")[1]) == pytest.approx(run.costs[-1], rel=1e-3)
    settle(page)
    page.go_back()
    expect(page.locator(".training")).to_have_attribute("data-step", str(step))
    expect(page).to_have_url(re.compile("train.*seed=2"))


def test_units_are_added_enlarged_and_their_weights_edited_mid_run(visit):
    page = visit("train", reduced_motion="reduce")
    expect(page.locator("[data-step]")).to_have_attribute("data-step", "500")
    page.get_by_role("button", name="Add a unit").first.click()
    expect(page.locator(".unit:not(.bias)")).to_have_count(11)
    settle(page)
    page.locator(".unit:not(.bias)").nth(3).hover()
    expect(page.locator(".tip canvas.large")).to_be_visible()
    before = cost_on_show(page)
    a, b = (page.locator(".unit").nth(at).bounding_box() for at in (-5, -1))  # the last bias unit, and the output
    page.mouse.click(
        *((a[at] + a[size] / 2 + b[at] + b[size] / 2) / 2 for at, size in [("x", "width"), ("y", "height")])
    )
    page.keyboard.type("50\n")
    expect(page).to_have_url(re.compile("edit=500_3_1_0_50"))
    expect(page.get_by_role("button", name="Undo all edits")).to_be_visible()
    assert cost_on_show(page) > 10 * before


def test_a_pinned_run_survives_a_change(visit):
    page = visit("train?alpha=1")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name="Pin this run").click()
    page.get_by_role("combobox", name="Optimiser").click()
    page.get_by_role("option", name="Adam").click()
    expect(page).to_have_url(re.compile(r"(?=.*pin=alpha(%3A|:)1)(?=.*alpha=0\.01)(?=.*optimizer=adam)"))


def test_divergence_is_explained(visit):
    page = visit("train?data=hills&activation=relu&alpha=10")
    expect(page.locator("p:has(> .alarm)")).to_contain_text("Try a smaller learning rate")
    assert "NaN" not in page.locator(".player").text_content()


NOTE_STEPS = """(player) => new MutationObserver(() => (window.steps ??= []).push(player.dataset.step))
  .observe(player, { attributeFilter: ["data-step"] })"""


def step_on_show(page):
    return int(page.locator("[data-step]").get_attribute("data-step"))


def test_a_long_run_plays_before_it_ends_and_goes_on_from_where_it_was_stopped(visit):
    page = visit("train?hidden=64-64&points=1000&steps=100000", settled=False, reduced_motion="reduce")
    player = page.locator(".player")
    expect(player).to_contain_text(re.compile(r"Training: step [1-9]"))
    page.get_by_role("button", name="Stop", exact=True).last.dispatch_event("click")
    expect(player).to_contain_text("Stopped at step")
    settle(page)
    stopped_at = step_on_show(page)
    player.evaluate(NOTE_STEPS)
    page.get_by_role("button", name="Train on").click()
    page.wait_for_function(f"window.steps?.at(-1) > {stopped_at}")
    assert min(map(int, page.evaluate("steps"))) >= stopped_at > 0


@pytest.mark.parametrize("path", ["symmetry?width=16&points=1000&steps=100000", "digits?optimizer=gd&steps=100000"])
def test_two_long_runs_play_side_by_side_before_they_end(visit, path):
    page = visit(path, settled=False, reduced_motion="reduce")
    expect(page.locator("[data-step]")).to_have_attribute("data-step", re.compile("[1-9]"))
    expect(page.locator(".stage")).to_contain_text("Training…")
    expect(page.locator("[data-ending]")).to_have_count(0)


@pytest.mark.parametrize("seed", [501, 502, 503])
def test_the_last_scene_wins_when_the_player_loads_after_its_previews(visit, server, seed):
    page, held = visit(""), []
    page.route("**/streamlit.js", lambda route: held.append(route))
    page.goto(f"{server.url}train?view=sweep&data=spiral&seed={seed}")
    expect(page.get_by_role("button", name="Download this player")).to_be_attached()
    page.wait_for_timeout(500)  # for Streamlit to hand over the last scene
    held.pop().continue_()
    settle(page)
    expect(page.locator(".stage")).to_contain_text("λ = 10")
    assert "Training…" not in page.locator(".stage").inner_text()


UNIT_BOXES = "(player) => [...player.querySelectorAll('.unit')].map((unit) => unit.getBoundingClientRect().toJSON())"


def test_previews_interrupt_no_typing(visit):
    page = visit("train?hidden=8&points=1000&steps=100000&seed=77", settled=False)
    expect(page.locator(".player")).to_contain_text(re.compile(r"Training: step [1-9]"))
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("tab", name="Network").click()
    (layers := page.get_by_role("textbox", name="Hidden layers")).fill("5-")
    page.wait_for_function("(said) => !said.isConnected", arg=page.locator(".transport").element_handle())
    expect(layers).to_have_value("5-")
    layers.fill("8")
    page.keyboard.press("Escape")
    boxes = page.locator(".player").evaluate(UNIT_BOXES)
    a, b = boxes[3], boxes[-1]
    page.mouse.click(*((a[at] + b[at] + b["width"]) / 2 for at in "xy"))
    page.keyboard.type("12", delay=600)
    expect(page.locator(".tip input")).to_have_value("12")


@pytest.mark.parametrize("step", [0, 128])
def test_a_links_step_outlasts_the_previews_before_it(visit, step):
    page = visit(f"train?step={step}&seed={700 + step}&steps=3000")
    assert (step_on_show(page), f"step={step}&" in page.url + "&") == (step, True)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


@pytest.mark.parametrize(
    ("query", "distinct", "story"),
    [
        ("", "1 of 4", "moved, but as clones"),
        ("width=16&constant=0.5", "1 of 16", "moved, but as clones"),
        ("data=xor-table", "1 of 4", "Nothing moved."),
        ("activation=tanh&alpha=0.3", "1 of 4", "Only the output biases moved"),
        ("data=mpg", "1 of 4", "zero but for rounding"),
        ("nudge=1", "2 of 4", "The clones split"),
    ],
)
def test_symmetry_says_what_happened(turn_to, query, distinct, story):
    page = turn_to(f"symmetry?step=1000&{query}")
    expect(page.locator(".stat b").first).to_have_text(distinct)
    expect(page.get_by_test_id("stMain")).to_contain_text(story)


def test_the_digits_are_learned_and_a_drawing_is_read(visit):
    page = visit("digits?step=50")
    assert float(page.locator(".stat b").first.text_content().rstrip("%")) > 95
    expect(page.locator(".caption")).to_have_text(["Different weight images: 25", "Different weight images: 1"])
    page.get_by_role("radio", name="Draw a digit").click()
    settle(page)
    pad = page.locator(".pad").bounding_box()
    page.mouse.move(pad["x"] + 20, pad["y"] + 24)  # a small 7, in a corner
    page.mouse.down()
    for x, y in [(85, 20), (48, 110)]:
        page.mouse.move(pad["x"] + x, pad["y"] + y, steps=8)
    page.mouse.up()
    expect(page.locator(".reading")).to_contain_text("Sized and centred")
    expect(page.locator("[data-answer]")).to_have_text("7")


def test_loaded_weights_are_scored_and_outlive_a_bad_file(visit, tmp_path):
    net, (X, Y) = nn.Network.random([400, 25, 10], seed=5), all_digits()
    savemat(good := tmp_path / "*mine*.mat", {"Theta1": net.thetas[0], "Theta2": net.thetas[1]})
    (bad := tmp_path / "bad.mat").write_text("no matrices")
    page = visit("digits?view=mistakes")
    page.get_by_role("button", name="Your weights").click()
    expected = f"*mine*.mat gives J = {nn.cost(net, X, Y):.4f} at λ = 0 and J = {nn.cost(net, X, Y, 1):.4f} at λ = 1"
    page.locator("input[type=file]").set_input_files(good)
    expect(page.get_by_test_id("stMain")).to_contain_text(expected)
    page.locator("input[type=file]").set_input_files(bad)
    expect(page.get_by_text("save -v7")).to_be_visible()
    expect(page.get_by_test_id("stMain")).to_contain_text(expected)


def test_a_run_that_got_worse_says_so_and_offers_a_smaller_rate(visit):
    page = visit("train?alpha=100")
    said = page.locator("[data-ending=worse]").inner_text()
    start, end = map(float, re.findall(r"\d+(?:\.\d+)?", said))
    assert start == 1.072 < end  # so wild a run is chaotic: where it ends depends on rounding
    expect(page.get_by_role("button", name="Train on")).to_have_count(0)
    expect(page.locator(".stage")).not_to_contain_text("Watch each unit")
    page.get_by_role("button", name="Try α = 10").click()
    expect(page).to_have_url(re.compile("alpha=10$"))
    expect(visit("digits?optimizer=gd&alpha=100&steps=10").locator("[data-ending] ")).to_have_class("alarm")


def test_a_pinned_run_keeps_its_rate_and_its_picture_when_the_data_becomes_regression(visit):
    page = visit("train")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name="Pin this run").click()
    pinned = page.locator(".surface + .surface canvas").first
    expect(pinned).to_be_visible()
    before = pinned.evaluate("canvas => canvas.toDataURL()")
    page.keyboard.press("Escape")
    page.get_by_role("combobox", name="Data").click()
    page.get_by_role("option", name="Slope (regression)").click()
    expect(page.locator(".stage")).to_contain_text("R²")
    assert pinned.evaluate("canvas => canvas.toDataURL()") == before


def test_the_sweep_shows_each_run_as_it_ends(visit):
    legends = visit("train?view=sweep&hidden=16-16&steps=6000&seed=78", settled=False).locator(".legend")
    expect(legends.first).to_contain_text("Test accuracy", timeout=60_000)
    expect(legends.last).to_contain_text("Training…")


def test_the_sweep_labels_its_scores_and_speaks_of_no_edges(visit):
    page = visit("train?view=sweep&data=spiral")
    expect(page.locator(".stage")).to_contain_text("nothing for λ to cure")
    expect(page.locator(".legend").first).to_contain_text("Test accuracy")
    expect(page.get_by_test_id("stMain")).not_to_contain_text("edge")


def test_the_digits_controls_and_counts_are_true(visit):
    page = visit("digits?optimizer=gd&steps=10&width=3&step=0")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("slider", name="Learning rate α")).to_be_enabled()
    page = visit("digits?view=draw&example=4321&steps=10")
    expect(page.get_by_test_id("stToast")).to_contain_text("4321")
    page.locator("canvas.pad").click()
    expect(page.get_by_text("Sized and centred")).to_be_visible()
    page.get_by_role("spinbutton", name="Example").fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Example 7")).to_be_visible()
    page.get_by_role("button", name="Settings").click()
    for name in ("Learning rate α", "Batch size"):
        expect(page.get_by_role("slider", name=name)).to_be_disabled()


def test_symmetry_opens_on_equal_numbers_and_its_conclusion(visit):
    page = visit("symmetry?step=1000")
    expect(page.locator("[data-area=say]")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-area=say]")).to_contain_text("moved, but as clones")
    for side, different in [("left", 1), ("right", 4)]:
        cells = page.locator(f"[data-area={side}-weights] .weight").all_inner_texts()
        assert (len({tuple(cells[at : at + 3]) for at in range(0, 12, 3)}), "0" in cells) == (different, False)
    expect(page.locator("[data-area=costs]")).to_be_hidden()
    page.get_by_role("button", name="Cost and δ").click()
    expect(page.locator("[data-area=costs]")).to_be_visible()


def test_an_experiment_has_its_own_setting_at_hand(visit):
    page = visit("train?preset=vanish", 390, 664)
    assert page.get_by_role("combobox").count() == 3
    expect(page.get_by_role("combobox", name="Activation")).to_be_in_viewport(ratio=1)
