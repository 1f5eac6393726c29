"""Taking a file from a visitor, in memory only."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from nncore.formulas.text import _
from nncore.translation import in_this_locale
from ui.jobs.memory_queue import BYTES_PER_BYTE
from ui.shell import capacity, internals


def uploader(label: str, name: str, on_file: Callable[[str, bytes], object], **options: Any) -> None:
    """Hands over each file's name and content once, and empties itself: the only copy is what `on_file` keeps.

    Streamlit keeps `on_file` for as long as the session lasts, so it must not close over a visitor's data.
    """
    count = st.session_state.get(f"{name}.count", 0)
    key = f"{name}_{count}"

    def take() -> None:
        # A browser that has not yet seen the new field reports the old one again, with its file deleted.
        if not internals.is_upload(upload := st.session_state.get(key)):
            return
        st.session_state[f"{name}.count"] = count + 1
        if capacity.spare_memory() > BYTES_PER_BYTE * upload.size:
            on_file(upload.name, upload.getvalue())
        else:
            st.toast(_("The server has no room for this data just now. Try a smaller file, or try again later."))
        internals.delete_upload(upload)

    st.file_uploader(label, key=key, on_change=in_this_locale(take), **options)
