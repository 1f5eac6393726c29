"""The app behind a real nginx with the shipped configuration: under a path prefix, and over two processes."""

import io
import json

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.nginx import behind_nginx
from benchmarks.site import settle
from tests.browser.test_data import download, notes, trees, upload
from tests.programs import program
from ui.shell import visitors


@pytest.fixture(scope="module")
def course():
    program("nginx")
    with behind_nginx() as proxy:
        yield proxy


def server_of(page, course):
    (name,) = [each["value"] for each in page.context.cookies(page.url) if each["name"] == visitors.COOKIE]
    (address,) = {line.split()[-1] for line in course.routes.read_text().splitlines() if name in line}
    return next(server for server in course.servers if address in server.url)


def step(page):
    return page.locator(".scrubber").first


def test_deep_links_the_menu_and_links_in_players_stay_under_the_prefix(visit, course):
    page = visit(course.url + "backprop?data=iris&step=3")
    expect(step(page)).to_have_value("3")
    for name in ("Home", "Train"):
        page.get_by_role("link", name=name, exact=True).first.click()
        settle(page)
    page.get_by_role("button", name="Step through this moment").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Backprop")
    assert page.url.startswith(course.url + "backprop?")
    assert {each["path"] for each in page.context.cookies() if each["name"] == visitors.COOKIE} == {"/backprop-lab"}


def test_visitors_are_spread_and_each_keeps_their_upload(visit, course):
    reached = {}
    for _ in range(30):
        page = visit(course.url + "forward")
        if reached.setdefault(server_of(page, course), page) is not page:
            page.goto("about:blank")
        if len(reached) == 2:
            break
    assert len(reached) == 2
    for rows, page in zip((80, 150_000), reached.values(), strict=True):  # the second is past nginx's usual 1 MB
        page.goto(course.url + "data")
        settle(page)
        upload(page, trees(rows=rows))
        page.reload()
        expect(notes(page)).to_contain_text(f"trees.csv: {rows:,} rows")
        settle(page)
        upload(page, pd.DataFrame({"soil": ["clay", "sand"], "girth": [11, 0.5]}), "new.csv", to="data_rows")
        assert pd.read_csv(io.BytesIO(download(page, "Download predictions")))["predicted kind"].tolist() == [
            "oak",
            "elm",
        ]
        page.get_by_role("tab", name="Save and load").click()
        assert "girth" in json.dumps(json.loads(download(page, "Model")))


def test_when_a_process_dies_its_visitors_carry_on_from_their_links(visit, course):
    page = visit(course.url + "backprop?data=iris&step=5")
    with page.expect_websocket(timeout=60_000):
        psutil.Process(server_of(page, course).pid).kill()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
    settle(page)
    expect(step(page)).to_have_value("5")
    page.get_by_role("link", name="Forward", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Forward")
    expect(page.locator(".note")).to_contain_text("Example 1 of 105")
