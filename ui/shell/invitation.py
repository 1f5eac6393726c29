"""In classroom mode, the address that students open, with its QR code, large enough for a projector."""

import os

import streamlit as st

from nncore.formulas.text import _
from ui.launch import CLASSROOM_URL


def button() -> None:
    if url := os.environ.get(CLASSROOM_URL):
        import segno

        with st.popover(_("Invite the class"), icon=":material/qr_code:", type="primary"):
            st.image(segno.make_qr(url).png_data_uri(scale=14, border=2))
            st.code(url, language=None)
