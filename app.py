"""Backprop Lab. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from ui import assets, shell, uploads, visitors


def main() -> None:
    shell.run()


uploads.keep_in_memory()

# As an App, and not a plain script, so that a link straight to a page also goes through `main`.
app = st.App(main, routes=[assets.route()], middleware=[Middleware(visitors.naming_visitors)])
