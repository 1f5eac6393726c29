"""The example notebook, run in a real JupyterLab on the loopback address, and saved as HTML."""

import re
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.site import free_port

ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copy(ROOT / "docs" / "find-my-bug.ipynb", tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    return tmp_path


@pytest.fixture
def lab(folder):
    port, token = free_port(), secrets.token_hex(8)
    offline = ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options = ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}", "--no-browser", "--allow-root"]
    command = [sys.executable, "-m", "jupyterlab", *options, *offline, "--LabApp.extension_manager=readonly"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server:
        while server.poll() is None and not list(folder.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")):
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/lab/tree/find-my-bug.ipynb?token={token}"
        server.terminate()


def step_through(page):
    report, stepper, run = (
        page.frame_locator(f"iframe[title='{title}']")
        for title in ("Check my code", "Backpropagation", "Watch it learn")
    )
    page.locator("iframe[title='Backpropagation']").scroll_into_view_if_needed()
    expect(stepper.locator(".player")).to_have_attribute("data-step", "0")
    page.keyboard.press("ArrowRight")  # which is the notebook's until the player has the focus
    stepper.locator(".say").click()
    for _step in range(2):
        page.keyboard.press("ArrowRight")
    expect(stepper.locator(".player")).to_have_attribute("data-step", "2")
    expect(stepper.locator(".say")).to_contain_text("multiplies each incoming value")
    expect(report.locator(".finding")).to_have_count(2)
    expect(run.locator(".player")).to_have_attribute("data-step", "300")


def test_the_player_steps_inside_jupyterlab(browser, lab):
    page = browser.new_page(viewport={"width": 1280, "height": 3600})
    page.goto(lab)
    expect(page.get_by_text("(ipykernel) | Idle")).to_be_visible()  # the toolbar says so before there is a kernel
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator("[data-command='runmenu:run-all']").click()
    expect(page.locator(".nncore").last).to_contain_text("The gradient and J are right")
    expect(page.locator("iframe[srcdoc]")).to_have_count(3)
    step_through(page)
    page.close()


def test_it_still_steps_in_a_notebook_saved_as_html(browser, folder):
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", "find-my-bug.ipynb"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    page = browser.new_page()
    page.route(re.compile("^http"), lambda route: route.abort())  # its template asks for MathJax
    page.goto((folder / "find-my-bug.html").as_uri())
    step_through(page)
    page.close()
