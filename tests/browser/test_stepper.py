"""/forward and /backprop in Chromium: the numbers on screen are the trace's."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import nncore as nn
from benchmarks.site import settle
from nncore.arrays import Examples
from nncore.problems.problem import Problem
from nncore.problems.worked import WORKED
from nncore.scenes.export import html_file
from nncore.scenes.stepper.lesson import Shown
from nncore.scenes.stepper.lessons import backprop_scene, forward_scene
from nncore.training.plan import Edit, Plan, edited

PENCIL, EXAMPLES = WORKED["pencil"].networks[0], WORKED["pencil"].examples
TRACE = nn.backprop(PENCIL, *EXAMPLES, lam=0.03)


def numbers(locator):
    return [float(text.replace("−", "-")) for text in locator.all_text_contents()]


def results(page):
    """Steps to the end, and notes each step's formula and result."""
    seen, player = [], page.locator("[data-step]")
    for step in range(int(page.locator(".scrubber").get_attribute("max")) + 1):
        expect(player).to_have_attribute("data-step", str(step))
        seen.append((page.locator(".numbers").text_content(), page.locator(".numbers .result").all_text_contents()))
        page.keyboard.press("ArrowRight")
    return seen


def last_result(seen, start):
    return float([found for text, found in seen if text.startswith(start)][-1][-1].replace("−", "-"))


def test_backprop_shows_the_trace_with_no_trip_to_the_server(visit):
    page = visit("backprop")
    assert numbers(page.locator(".unit:not(.bias) .value")) == pytest.approx(
        [*EXAMPLES.X[0], *TRACE.a[2][0, 1:], *TRACE.a[3][0]], abs=1e-3
    )
    assert numbers(page.locator(".error:visible")) == pytest.approx([*TRACE.delta[2][0], *TRACE.delta[3][0]], abs=1e-3)
    assert numbers(page.locator(".matrix").last.locator(".cells span")) == pytest.approx(TRACE.D[1].ravel(), abs=1e-3)

    sent = []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.webSocketFrameSent", sent.append)
    seen = results(page)
    assert sent == []
    after = nn.train(PENCIL, *EXAMPLES, lam=0.03, steps=300)
    for start, value in {
        "δ(3)1": TRACE.delta[3][0, 0],
        "δ(2)2": TRACE.delta[2][0, 1],
        "Δ(1)12": TRACE.Delta[1][0, 2],
        "D(2)12": TRACE.D[2][0, 2],
        "Θ(1)12": PENCIL.thetas[0][0, 2] - TRACE.D[1][0, 2],
        "J:": after.costs[-1],
    }.items():
        assert last_result(seen, start) == pytest.approx(value, rel=5e-3), start


def test_forward_reaches_J(visit):
    seen = results(visit("forward?example=2"))
    assert last_result(seen, "z(2)2") == pytest.approx(TRACE.z[2][1, 1], rel=5e-3)
    assert last_result(seen, "a(3)1") == pytest.approx(TRACE.a[3][1, 0], rel=5e-3)
    assert last_result(seen, "J =") == pytest.approx(TRACE.cost, rel=5e-3)


def test_every_key_works_and_the_step_is_announced(visit):
    page = visit("backprop")
    last = page.locator(".scrubber").get_attribute("max")
    for key, step in [("PageDown", "1"), ("ArrowRight", "2"), ("PageUp", "1"), ("End", last), ("Home", "0")]:
        page.keyboard.press(key)
        expect(page.locator("[data-step]")).to_have_attribute("data-step", step)
    page.get_by_role("button", name="δ flows back").click()
    expect(page.locator(".spoken[aria-live=polite]")).to_contain_text("The error starts at the output")
    page.get_by_role("button", name="Code").click()
    expect(page.locator(".listing")).to_contain_text("def output_error")


def test_an_edited_weight_and_the_step_travel_in_the_link(visit):
    page = visit("backprop")
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    a, b = (page.locator(".unit").nth(at).bounding_box() for at in (4, 6))
    page.mouse.click((a["x"] + b["x"] + a["width"]) / 2, a["y"] + a["height"] / 2)
    expect(page.locator(".tip")).to_contain_text("= 0.9")
    page.keyboard.type("-2\n")
    changed = nn.backprop(edited(PENCIL, [Edit(0, 2, 1, 1, -2)]), *EXAMPLES)
    expect(page.locator(".numbers .result")).to_have_text(f"−{-changed.delta[3][0, 0]:.3f}")
    settle(page)
    again = visit(page.url)
    expect(again.locator("[data-step]")).to_have_attribute("data-step", "5")
    assert again.locator(".numbers").text_content() == page.locator(".numbers").text_content()


def test_an_input_can_be_changed_by_touch(visit):
    page = visit("forward", 390, 844, has_touch=True, is_mobile=True)
    page.locator(".unit").nth(1).tap()
    page.locator(".tip input").fill("7")
    page.locator(".tip button").tap()
    expect(page.locator(".unit .value").nth(1)).to_have_text("7")


def test_a_setting_keeps_the_step_and_the_keys_and_a_preset_starts_afresh(visit):
    page = visit("backprop?step=4")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("step=5"))
    page.get_by_test_id("stNumberInputStepUp").first.click()
    expect(page.locator(".note")).to_contain_text("Example 2")
    expect(page.locator("[data-step]")).to_have_attribute("data-step", "5")
    page.get_by_role("radio", name="By layer").click()
    settle(page)
    page.keyboard.press("PageDown")
    expect(page.locator("[data-step]")).to_have_attribute("data-step", "6")

    page.get_by_role("combobox", name="Preset").click()
    page.get_by_role("option", name="Mazur").click()
    expect(page.locator(".note")).to_contain_text("Example 1 of 1")
    expect(page.locator("[data-step]")).to_have_attribute("data-step", "0")
    settle(page)
    page.keyboard.press("End")
    expect(page.locator(".say")).to_contain_text("Update 300")


def test_the_next_iteration_starts_from_the_updated_weights(visit):
    page = visit("backprop")
    page.get_by_role("button", name="Repeat").click()
    page.get_by_role("button", name="Step through iteration 2").first.click()
    expect(page.locator("[data-step]")).to_have_attribute("data-step", "1")
    page.keyboard.press("Home")
    expect(page.locator(".note")).to_contain_text(f"{nn.train(PENCIL, *EXAMPLES, 0.03, steps=1).costs[1]:.4f}")


def test_predict_first_hides_a_result_for_one_key_press(visit):
    page = visit("backprop?step=4&predict=1&present=1")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".numbers .result")).to_have_css("color", "rgba(0, 0, 0, 0)")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".numbers .result")).not_to_have_css("color", "rgba(0, 0, 0, 0)")
    expect(page.locator("[data-step]")).to_have_attribute("data-step", "5")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stHeader")).to_be_visible()


def test_a_deep_sigmoid_network_shows_its_vanishing_gradient(visit):
    page = visit("backprop?preset=deep&step=23")
    expect(page.locator(".say")).to_contain_text("The gradient vanishes")


def test_a_closed_popover_never_brings_back_an_old_value(visit):
    page = visit("backprop?example=3")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("tab", name="Data").click()
    page.keyboard.press("Escape")
    page.get_by_role("combobox", name="Preset").click()
    page.get_by_role("option", name="XOR").click()
    expect(page.locator(".note")).to_contain_text("Example 1 of 4")
    page.locator(".st-key-menu_lang button").first.click()
    page.get_by_role("menuitem", name="繁體中文").click()
    expect(page.locator("h1")).to_contain_text("反向傳播")
    page.keyboard.press("Escape")
    settle(page)
    page.get_by_test_id("stNumberInputStepUp").first.click()
    expect(page).to_have_url(re.compile(r"backprop\?(&?(preset=xor|lang=zh-Hant|example=2|step=0)){3,4}$"))
    expect(page.locator(".note")).to_contain_text("2 / 4")
    expect(page.get_by_test_id("stToast")).to_have_count(0)


def test_predict_first_does_not_open_on_the_answers(visit):
    page = visit("forward?predict=1")
    expect(page.locator(".unit .value").nth(1)).to_be_visible()
    expect(page.locator(".unit .value").last).to_be_hidden()
    expect(page.locator(".numbers")).to_be_hidden()


def test_a_key_pressed_while_the_player_loads_is_not_lost(browser, server):
    with browser.new_page() as page:
        held = []
        page.route("**/story.js", lambda route: held.append(route))
        with page.expect_request("**/story.js"):
            page.goto(server.url + "forward")
        page.wait_for_function("window.earlyKeys")
        page.keyboard.press("ArrowRight")
        held[0].continue_()
        expect(page.locator("[data-step]")).to_have_attribute("data-step", "1")


def test_any_weight_can_be_read_and_set_from_the_settings(visit):
    page = visit("backprop")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("tab", name="Edit a number").click()
    value = page.get_by_role("spinbutton", name="Value")
    expect(value).to_have_value(str(PENCIL.thetas[0][0, 1]))
    page.get_by_role("spinbutton", name="j", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(value).to_have_value(str(PENCIL.thetas[0][0, 2]))
    value.fill("3")
    page.keyboard.press("Enter")
    J = nn.cost(edited(PENCIL, [Edit(0, 1, 1, 2, 3.0)]), *EXAMPLES, lam=0.03)
    expect(page.locator(".note b")).to_contain_text(f"{J:.4g}")
    page.get_by_role("button", name="Undo all edits").click()
    expect(value).to_have_value(str(PENCIL.thetas[0][0, 2]))


def test_the_menu_leads_back_to_the_step_that_was_left(visit):
    page = visit("backprop?preset=xor&step=9")
    for name, step in [("Forward", "0"), ("Backprop", "9")]:
        page.get_by_role("link", name=name, exact=True).click()
        settle(page)
        expect(page.locator("[data-step]")).to_have_attribute("data-step", step)


def test_a_deep_network_scrolls_to_the_step_in_play_on_a_phone(visit):
    page = visit("backprop?preset=deep&step=10", width=390, height=844)
    for part in (".unit.focus", ".say"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_a_refused_value_changes_nothing(visit):
    page = visit("backprop?edit=0_1_1_1_2.5&hidden=3")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("textbox", name="Hidden layers").fill("100")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stToast")).to_contain_text("Up to 8 layers of 64")
    expect(page.get_by_role("textbox", name="Hidden layers")).to_have_value("3")
    assert "edit=0_1_1_1_2.5" in page.url
    page = visit("unrolling?layout=3-4-2")
    page.get_by_role("textbox", name="Layer sizes").fill("3-4-2o")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stToast")).to_be_visible()
    expect(page.get_by_role("textbox", name="Layer sizes")).to_have_value("3-4-2")


def test_the_steppers_share_their_edits_and_home_opens_them_at_the_right_step(visit):
    page = visit("backprop?edit=0_1_1_1_2.5&hidden=3")
    page.get_by_role("link", name="Forward", exact=True).click()
    expect(page).to_have_url(re.compile(r"forward\?.*edit=0_1_1_1_2.5"))
    expect(page.locator(".say")).to_contain_text("An example goes in")
    page.keyboard.press("End")
    for link, sentence in [("Go forward", "An example goes in"), ("Measure the cost", "the more it costs")]:
        page.get_by_role("link", name="Home", exact=True).click()
        page.get_by_role("link", name=link).click()
        expect(page.locator(".say")).to_contain_text(sentence)
        assert "edit=0_1_1_1_2.5" in page.url


def test_during_an_update_the_box_offers_the_weight_that_it_would_change(visit):
    page = visit("backprop")
    page.get_by_role("button", name="Update", exact=True).click()
    ends = [page.locator(".unit").nth(at).bounding_box() for at in (4, 6)]  # Θ⁽²⁾₁₁
    page.mouse.click(*(sum(box[axis] + box["width"] / 2 for box in ends) / 2 for axis in "xy"))
    expect(page.locator(".tip")).to_contain_text("Before this update")
    assert float(page.locator(".tip input").input_value()) == pytest.approx(PENCIL.thetas[1][0, 1])


def test_a_stepper_that_was_cut_short_says_so(visit):
    page = visit("backprop?cost=squared&alpha=100&iteration=500")
    expect(page.get_by_text("of the 500 updates were made")).to_be_in_viewport()


def test_the_language_menu_closes_and_no_button_is_hidden(visit):
    page = visit("backprop?step=22")
    expect(page.locator(".say button")).to_have_count(1)
    expect(page.locator(".spoken button")).to_have_count(0)
    page.locator(".st-key-menu_lang button").first.click()
    page.get_by_role("menuitem", name="简体中文").click()
    expect(page.get_by_role("menuitem", name="繁體中文")).to_be_hidden()
    settle(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-step]")).to_have_attribute("data-step", "23")


def test_a_link_can_name_its_step(visit):
    for name, step in [("back2", "6"), ("delta2", "7"), ("delta2.2", "8"), ("none", "0")]:
        expect(visit(f"backprop?step={name}").locator("[data-step]")).to_have_attribute("data-step", step)


def test_players_that_are_granted_nothing_leave_the_url_and_each_others_keys_alone(visit, tmp_path):
    text = html_file(forward_scene(Shown(PENCIL, Problem(EXAMPLES), Plan(steps=0))).pack(), "Two", "en")
    two = 'for (const _ of [1, 2]) await new Player(document.querySelector("main"))'
    (tmp_path / "two.html").write_text(re.sub(r"new Player\(.*\}\)", two, text), "utf-8")
    page = visit(f"{(tmp_path / 'two.html').as_uri()}?step=5")
    players = page.locator("[data-step]")
    expect(players).to_have_count(2)
    page.keyboard.press("ArrowRight")
    players.last.focus()
    page.keyboard.press("ArrowRight")
    expect(players.last).to_have_attribute("data-step", "1")
    page.wait_for_timeout(300)
    assert (players.first.get_attribute("data-step"), page.url.split("?")[1]) == ("0", "step=5")


FAULTS = """(player) => {
  const scrubber = player.querySelector(".scrubber"), faults = [];
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  let labelled = 0;
  for (let step = 0; step <= scrubber.max; step++) {
    Object.assign(scrubber, { value: step }).oninput();
    const boxes = [...player.querySelectorAll(".diagram :is(.label, .value, .tag, .symbol, .title, .side > *)")]
      .filter((each) => each.textContent).map((each) => [each, each.getBoundingClientRect()]);
    boxes.forEach(([one, a], at) => {
      if (one.matches(".symbol") && !a.width) faults.push([step, "hidden", one.textContent]);
      for (const [other, b] of boxes.slice(0, at))
        if (meet(a, b)) faults.push([step, one.textContent, other.textContent]);
    });
    labelled += Boolean(player.querySelector(".label"));
  }
  return [faults.slice(0, 5), labelled > 2];
}"""
LAYOUTS = "1-1 6-1 1-6-1 2-2-1 3-3-2 4-4-4 5-5-3 6-6-6 2-4-3-2 3-5-5-4 6-2-6-1 6-6-6-3 2-3-3-3-3-3-3-1"


@pytest.mark.parametrize("layout", LAYOUTS.split())
def test_every_unit_has_its_name_and_no_two_labels_overlap(visit, tmp_path, layout):
    net = nn.Network.random(map(int, layout.split("-")), epsilon=2)
    X, K = np.sin(np.arange(1.0, 1 + 2 * net.sizes[0])).reshape(2, -1), net.sizes[-1]
    scene = backprop_scene(Shown(net, Problem(Examples(X, np.eye(K)[[0, -1]])), Plan(0)))
    (tmp_path / "player.html").write_text(html_file(scene.pack(), layout, "en"), encoding="utf-8")
    page = visit((tmp_path / "player.html").as_uri())
    for width, height in [(1280, 620), (1920, 950), (390, 664)]:
        page.set_viewport_size({"width": width, "height": height})
        page.reload()
        page.wait_for_selector(".value")
        assert page.locator(".player").evaluate(FAULTS) == [[], True], width


def test_predict_first_takes_an_answer_and_names_the_slip(visit):
    page = visit("backprop?predict=1&step=back2")
    page.keyboard.press("ArrowRight")
    page.get_by_role("textbox", name="Your answer").fill("−0,446")
    page.keyboard.press("Enter")
    expect(page.locator(".guess")).to_contain_text("multiplied by the unit's own slope")
    expect(page.locator(".player.concealed")).to_be_visible()  # for another try, which takes the first one's place
    page.keyboard.type("-0.105\n")
    expect(page.locator(".guess")).to_contain_text("Right")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("seven\n")
    expect(page.locator(".guess")).to_contain_text("Write one number")
    page.keyboard.press("PageUp")
    expect(page.locator(".guess")).to_contain_text("Right: −0.105")


def test_pointing_at_a_weight_gives_its_effect_on_the_cost(visit):
    page = visit("backprop")
    box = page.locator(".label", has_text="0.9").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".tip")).to_contain_text(f"raise the whole cost J: the slope is {TRACE.D[2][0, 1]:.3f}")
    expect(page.locator(".tip")).to_contain_text("lower this example's cost: the slope is −0.187")


def test_on_a_phone_the_formula_is_above_the_transport(visit):
    for setup in ("", "data=iris&hidden=6-6"):
        page = visit(f"backprop?step=delta2.1&{setup}", 390, 664)
        formula, bar = (page.locator(part).bounding_box() for part in (".numbers", ".transport"))
        assert formula["y"] + formula["height"] <= bar["y"]


def test_the_first_step_shows_the_weights_and_why_follows_the_steps(visit):
    page = visit("backprop")
    assert sorted(numbers(page.locator(".label"))) == sorted(PENCIL.to_vector())
    page.get_by_role("button", name="Why?").click()
    expect(page.locator(".reason")).to_contain_text("chain rule")
    for _step in range(5):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".reason")).to_contain_text("cancels the denominator")
