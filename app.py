"""Backprop Lab. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from nncore import translation
from nncore.data import limits
from ui.shell import assets, hosts, internals, navigation, visitors


def main() -> None:
    navigation.run()


translation.FOLDERS.append(assets.ROOT / "ui" / "locales")  # the languages that this installation adds
internals.never_look_up_addresses()
internals.keep_uploads_in_memory(2 * limits.MAX_BYTES)

# As an App, and not a plain script, so that a link straight to a page also goes through `main`.
middleware = [Middleware(hosts.refusing_strange_names), Middleware(visitors.naming_visitors)]
app = st.App(main, routes=[assets.route()], middleware=middleware)
