"""Puts a scene on the page. The browser plays it from there, with no trip to the server."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import streamlit as st

from ui import assets
from ui.setup import Setup

_LOADER = """
export default async function (component) {
  const { mount } = await import(location.origin + "%s/mount.js");
  return mount(component);
}
"""


@cache
def _component() -> Any:
    return st.components.v2.component("player", js=_LOADER % assets.address())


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
    if setup:
        handlers["set"] = lambda texts: setup.write({str(name): str(text) for name, text in texts.items()})

    def act() -> None:
        if (action := st.session_state[key].get("action")) and action["name"] in handlers:
            handlers[action["name"]](action["value"])

    _component()(data=scene, key=key, on_action_change=act)
