"""Fixtures for the whole suite: a real server on the loopback address, and Chromium to visit it."""

from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from benchmarks.site import chromium, follow_link, loopback_only, serve, settle
from tests.programs import program

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    program("chromium")
    with chromium() as running:
        yield running


@contextmanager
def visiting(browser, server):
    pages, faults = [], []

    def open_page(path, width=1280, height=720, settled=True, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **{"locale": "en-US"} | options)
        pages.append(page)
        loopback_only(page, faults)
        page.goto(path if "://" in path else server.url + path)
        if settled and not path.startswith("file:"):
            settle(page)
        return page

    yield open_page, faults
    for page in pages:
        faults += exceptions(page)
        page.close()
    assert faults == []


def exceptions(page):
    return page.locator("[data-testid=stException]").all_inner_texts()


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. An exception, a script error or an outside request fails the test."""
    with visiting(browser, server) as (open_page, _faults):
        yield open_page


@pytest.fixture(scope="module")
def open_tab(browser, server):
    with visiting(browser, server) as (open_page, faults):
        yield open_page("problem", reduced_motion="reduce"), faults


@pytest.fixture
def turn_to(open_tab):
    """As `visit`, for a test that only looks. One tab serves the module, since loading Streamlit takes longest."""
    page, faults = open_tab
    page.set_viewport_size({"width": 1280, "height": 720})

    def turn(link):
        path, _mark, query = link.partition("?")
        afresh = {"present": 0, "guide": 0, "lang": "en", "notation": "theta"}  # which would follow from the last page
        follow_link(page, f"./{path}?{urlencode(afresh | dict(parse_qsl(query)))}")
        return page

    yield turn
    found, faults[:] = faults + exceptions(page), []
    assert found == []
