"""/unrolling in Chromium."""

from playwright.sync_api import expect


def test_keys_go_down_the_columns(visit):
    page = visit("unrolling?step=9")
    readout = page.locator(".readout")
    expect(readout).to_contain_text("Theta1(10, 1) = thetaVec(10)")
    page.keyboard.press("ArrowRight")
    expect(readout).to_contain_text("Theta1(1, 2) = thetaVec(11)")
    expect(readout).to_contain_text("Theta1[0, 1] = theta[10]")
    page.keyboard.press("End")
    expect(readout).to_contain_text("Theta3(1, 11) = thetaVec(231)")
    expect(page.get_by_test_id("stCode").first).to_contain_text("Theta2 = reshape(thetaVec(111:220), 10, 11);")


def test_pointing_at_the_vector_or_a_matrix_names_the_entry(visit):
    page = visit("unrolling", has_touch=True)
    canvas, readout = page.locator(".ribbon canvas"), page.locator(".readout")
    box = canvas.bounding_box()
    canvas.hover(position={"x": box["width"] / 2, "y": box["height"] - 35})
    expect(readout).to_contain_text("Theta2(6, 1) = thetaVec(116)")
    canvas.tap(position={"x": 15, "y": 45})
    expect(readout).to_contain_text("Theta1(1, 1) = thetaVec(1)")
    expect(page.locator("[data-step]")).to_have_attribute("data-step", "0")


def test_a_reshape_by_rows_scrambles(visit):
    page = visit("unrolling?view=rows&layout=2-2&step=1")
    expect(page.locator("[data-area=say]")).to_contain_text("4 of 6 weights")
    expect(page.locator(".readout")).to_contain_text("Theta1[0, 1] = theta[1]")


def test_the_optimisers_loop_has_this_layout(visit):
    page = visit("unrolling?view=optimiser&layout=400-25-10&step=2")
    expect(page.locator("section[aria-current=true]")).to_contain_text("reshape(thetaVec(1:10025), 25, 401)")


def test_a_layout_too_large_to_draw_still_gets_its_calls(visit):
    page = visit("unrolling?layout=784-100-10")
    expect(page.get_by_test_id("stAlert")).to_contain_text("79,510 weights")
    expect(page.get_by_test_id("stCode").last).to_contain_text('theta[78500:79510].reshape(10, 101, order="F")')


def test_a_weight_can_be_looked_up_at_any_size(visit):
    page = visit("unrolling")
    for text, found in [
        ("2, 3, 4", "Theta2(3, 5) = thetaVec(153)"),
        ("3 2 0", "i goes from 1 to 1, and j from 0 to 10"),
    ]:
        page.get_by_role("textbox", name="Look up").fill(text)
        page.keyboard.press("Enter")
        expect(page.get_by_text(found)).to_be_visible()
    page = visit("unrolling?layout=1000-1000-10&entry=2,10,1000")
    expect(page.get_by_test_id("stCode").first).to_contain_text("Theta2(10, 1001) = thetaVec(1011010)")
