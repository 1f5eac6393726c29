"""What we use of Streamlit beyond its documentation is still there."""

import ast
import re
from pathlib import Path

import pytest
import streamlit
from starlette.formparsers import MultiPartParser
from streamlit.runtime import Runtime
from streamlit.testing.v1 import AppTest

from ui.shell import internals

ROOT = Path(__file__).parents[2]


def test_uploads_are_still_spooled_by_the_size_that_we_set():
    assert "max_size=self.spool_max_size" in Path(MultiPartParser.parse.__code__.co_filename).read_text("utf-8")


def test_a_session_has_an_id_and_can_delete_its_upload():
    def script():
        import streamlit as st
        from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec

        from ui.shell import internals

        manager, session = internals.get_script_run_ctx().uploaded_file_mgr, internals.session_id()
        record = UploadedFileRec("id", "a.csv", "text/csv", b"x,y")
        manager.add_file(session, record)
        before = len(manager.get_files(session, ["id"]))
        internals.delete_upload(UploadedFile(record, None))
        st.session_state.found = bool(session), before, len(manager.get_files(session, ["id"]))

    assert AppTest.from_function(script).run().session_state.found == (True, 1, 0)
    assert internals.session_id() is None
    assert not internals.is_connected("nobody")
    assert callable(Runtime.is_active_session)


def test_every_test_id_in_our_styles_and_scripts_is_in_streamlits_page():
    ours = "".join(path.read_text("utf-8") for path in (ROOT / "ui" / "shell" / "static").glob("streamlit.*"))
    wanted = set(re.findall(r'data-testid[*^]?="?([A-Za-z]+)', ours))
    theirs = "".join(path.read_text("utf-8") for path in (Path(streamlit.__file__).parent / "static").rglob("*.js"))
    assert wanted
    assert wanted - set(re.findall(r"\bst[A-Z][A-Za-z]+", theirs)) == set()


def test_no_other_style_or_script_refers_to_streamlits_page():
    paths = [
        path for folder in ("ui", "nncore") for kind in ("css", "js") for path in (ROOT / folder).rglob(f"*.{kind}")
    ]
    knowing = {path.name for path in paths if re.search(r"testid|\.st[A-Z]|st-key|--st-", path.read_text("utf-8"))}
    assert knowing == {"streamlit.css", "streamlit.js"}


@pytest.mark.parametrize("folder", ["ui", "pages"])
def test_no_other_file_imports_streamlits_runtime(folder):
    for path in set((ROOT / folder).rglob("*.py")) - {Path(internals.__file__)}:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not re.search(r"streamlit.*runtime|formparsers", ast.unparse(node)), path
