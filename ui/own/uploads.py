"""Taking a file from a visitor, in memory only."""

from collections.abc import Callable

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.scriptrunner import get_script_run_ctx

from nncore.data import limits
from ui.own.study import File

MultiPartParser.spool_max_size = 2 * limits.MAX_BYTES  # the server would put any upload over 1 MB in a temporary file


def uploader(label: str, name: str, on_file: Callable[[File], None], visible: bool = True) -> None:
    """Hands over each file once and then empties itself, so that the only copy is the one that `on_file` keeps."""
    count = st.session_state.get(f"{name}.count", 0)
    key = f"{name}_{count}"

    def take() -> None:
        if (upload := st.session_state[key]) is None:
            return
        st.session_state[f"{name}.count"] = count + 1
        on_file(File(upload.name, upload.getvalue()))
        context = get_script_run_ctx()
        if context and (remove := getattr(context.uploaded_file_mgr, "remove_file", None)):
            remove(context.session_id, upload.file_id)

    st.file_uploader(label, key=key, on_change=take, label_visibility="visible" if visible else "collapsed")
