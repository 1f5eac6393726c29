"""Widgets whose value is kept elsewhere, such as in the URL."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from nncore.translation import locale


def controlled(name: str, value: object, on_change: Callable[[Any], object], *labels: object) -> dict[str, Any]:
    """The `key` and `on_change` of a widget that shows `value`, and reports only the visitor's own changes.

    A widget in a closed popover never hears of a new value or new labels, and would send its old choice back as
    if the visitor had made it. So when either changes behind its back, it gets a new key and starts afresh.
    """
    state, record = st.session_state, f"{name}.shown"
    count, shown = state.get(record, (0, None))
    words = locale(), labels
    count += shown != (value, words)
    key = f"{name}_{count}"
    state[key], state[record] = value, (count, (value, words))

    def report() -> None:
        state[record] = count, (state[key], words)
        on_change(state[key])

    return {"key": key, "on_change": report}
