"""Puts a scene on the page. The browser plays it from there, with no trip to the server."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import streamlit as st

from ui.settings import GUIDE
from ui.settings.setup import Setup
from ui.shell import assets

# Asks for every module at once: found one import after another, they would cost a round trip for each level.
# They lie beside the page as it was first loaded, for a proxy may add a prefix that the server never sees.
# Scenes wait on one promise, and so keep their order: imports of the same module may end in any.
_LOADER = """
const load = (name) => import(new URL(`%s/${name}`, performance.getEntriesByType("navigation")[0].name));
%s.forEach(load);
const joint = load("streamlit.js");
export default async (component) => (await joint).mount(component);
"""


@cache
def _component() -> Any:
    modules = json.dumps([name for name in assets.files() if name.endswith(".js")])
    return st.components.v2.component("player", js=_LOADER % (assets.address(), modules))


def show(
    scene: bytes,
    setup: Setup | None = None,
    key: str = "player",
    on: Mapping[str, Callable[[Any], object]] | None = None,
) -> None:
    """A panel's `host.send(name, value)` calls `on[name](value)`; treat the value as a visitor's input.

    With a `setup`, `host.send("set", {name: text})` changes settings, which are checked as any URL is.
    """
    handlers = dict(on or {})
    key = _on_this_card(key)
    if setup:
        handlers["set"] = lambda texts: setup.write({str(name): str(text) for name, text in texts.items()})

    def act() -> None:
        if (action := st.session_state[key].get("action")) and action["name"] in handlers:
            handlers[action["name"]](action["value"])

    _component()(data=scene, key=key, on_action_change=act)


def was_shown(key: str) -> bool:
    """Whether the player is still the one that the last run drew."""
    return _on_this_card(key) in st.session_state


def _on_this_card(key: str) -> str:
    """Each card of the guide opens its own step, though the scene may be the same."""
    return key + st.query_params.get(GUIDE.name, "")
