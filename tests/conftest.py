"""Fixtures for the whole suite: a real server on the loopback address, and Chromium to visit it."""

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from benchmarks.site import chromium, loopback_only, serve, settle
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


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. An exception, a script error or an outside request fails the test."""
    pages, faults = [], []

    def open_page(path, width=1280, height=720, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **{"locale": "en-US"} | options)
        pages.append(page)
        loopback_only(page, faults)
        page.goto(path if "://" in path else server.url + path)
        if not path.startswith("file:"):
            settle(page)
        return page

    yield open_page
    for page in pages:
        faults += page.locator("[data-testid=stException]").all_inner_texts()
        page.close()
    assert faults == []
