"""The docs against the product."""

import re
from pathlib import Path

import pytest

from ui import settings
from ui.settings import fields

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "path", [path for path in DOCS if "```python" in path.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_code_examples_run(path, tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.S))
    if path.name == "architecture.md":  # its example is a page
        from streamlit.testing.v1 import AppTest

        app = AppTest.from_string(code, default_timeout=60).run()
        assert [title.value for title in app.title] == ["Title"]
        assert not app.exception
    else:
        exec(code, names := {})
        assert "nn" in names


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_links_between_docs_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_every_url_parameter_and_its_words_are_documented():
    documented = set(re.findall(r"`([^`]+)`", (ROOT / "docs" / "links.md").read_text("utf-8")))
    for setting in vars(settings).values():
        if isinstance(setting, fields.Setting):
            words = [] if setting.name in ("bug", "guess") else getattr(setting, "options", [])
            assert {setting.name, *words} <= documented


@pytest.mark.parametrize(
    "link", re.findall(r"localhost:8501/([^)]*)", (ROOT / "docs" / "lecture.md").read_text("utf-8"))
)
def test_the_lectures_links_open_on_one_screen(turn_to, link):
    page = turn_to(link)
    assert page.get_by_test_id("stToast").count() == 0
    box = page.locator(".player").first.bounding_box()
    assert "present" not in link or box["y"] + box["height"] <= 720
