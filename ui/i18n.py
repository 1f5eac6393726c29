"""Each visitor's own language, from the gettext catalogues in locales/."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TypeVar

import streamlit as st

from nncore.messages import Message
from ui.shell import internals

LOCALES = Path(__file__).with_name("locales")
T = TypeVar("T")

_language: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    from babel.messages.pofile import read_po

    with (LOCALES / code.replace("-", "_") / "LC_MESSAGES" / "messages.po").open("rb") as file:
        return {
            str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string and not entry.fuzzy
        }


@cache
def languages() -> dict[str, str]:
    """Each language's code, and its name in itself."""
    from babel import Locale

    found = [path.parts[-3] for path in sorted(LOCALES.glob("*/LC_MESSAGES/messages.po"), reverse=True)]
    names = {"zh_Hant": "繁體中文", "zh_Hans": "简体中文"}
    return {"en": "English"} | {
        code.replace("_", "-"): names.get(code) or Locale.parse(code).display_name or code for code in found
    }


@cache
def _by_tag() -> dict[str, str]:
    regions = {"zh": "zh-Hans", "zh-tw": "zh-Hant", "zh-hk": "zh-Hant", "zh-mo": "zh-Hant"}
    return {tag: code for tag, code in regions.items() if code in languages()} | {c.lower(): c for c in languages()}


def closest(tag: str | None) -> str | None:
    """The language for a tag such as zh-TW or en-GB, if there is one."""
    parts = (tag or "").lower().replace("_", "-").split("-")
    return _by_tag().get("-".join(parts[:2])) or _by_tag().get(parts[0])


def choose(code: str) -> None:
    st.session_state["language"] = code
    _language.set(code)


def language() -> str:
    """Callbacks and fragments run before or without `choose`, and find the language in the session."""
    if code := _language.get():
        return code
    return st.session_state.get("language", "en") if internals.session_id() else "en"


def in_language(code: str, function: Callable[[], T]) -> Callable[[], T]:
    """`function`, made safe to call on another thread, as downloads and jobs are."""

    def call() -> T:
        token = _language.set(code)
        try:
            return function()
        finally:
            _language.reset(token)

    return call


def translate(template: str) -> str:
    return catalogue(language()).get(template, template)


def _(template: str, /, **values: object) -> str:
    """The sentence in the visitor's language, with its `{values}` filled in."""
    return translate(template).format(**values)


def say(message: Message) -> str:
    """A message from nncore. It may quote the user's text, so escape it where it is shown."""
    return message.render(translate)


def N_(template: str) -> str:
    """Marks text for the catalogues that is translated later, with `translate`."""
    return template
