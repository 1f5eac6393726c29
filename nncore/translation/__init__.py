"""The language, the notation and the decimals in which to write. The gettext catalogues lie beside this file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from nncore.formulas.notation import NOTES, Notation
from nncore.validation import choice

FOLDERS = [Path(__file__).parent]  # a program may add one, before it first translates


class Locale(NamedTuple):
    language: str = "en"
    notation: Notation = NOTES
    decimals: int | None = None  # or else numbers get a few significant digits


_locale = ContextVar("locale", default=Locale())  # noqa: B039 (it cannot change)
locale = _locale.get


@contextmanager
def using(chosen: Locale) -> Iterator[None]:
    """Within it, this thread writes in `chosen`. Elsewhere it is English, in the notes' notation."""
    token = _locale.set(chosen)
    try:
        yield
    finally:
        _locale.reset(token)


def writing(sizes: Sequence[int] | None = None, **changes: Any) -> Any:
    """The present locale, for a network of these `sizes` or with other `changes`."""
    notation = changes.pop("notation", locale().notation)
    return using(locale()._replace(notation=replace(notation, sizes=tuple(sizes or notation.sizes)), **changes))


def in_this_locale[T](function: Callable[..., T]) -> Callable[..., T]:
    """`function`, made safe to call later and on another thread, as downloads, callbacks and jobs are."""
    return using(locale())(function)


def translate(template: str) -> str:
    return catalogue(locale().language).get(template, template)


@cache
def files() -> dict[str, Path]:
    """Each language's catalogue, by its code."""
    found = (path for folder in FOLDERS for path in sorted(folder.glob("*/LC_MESSAGES/messages.po"), reverse=True))
    return {path.parts[-3].replace("_", "-"): path for path in found}


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    from babel.messages.pofile import read_po

    with files()[code].open("rb") as file:
        return {str(each.id): str(each.string) for each in read_po(file) if each.id and each.string and not each.fuzzy}


@cache
def languages() -> dict[str, str]:
    """Each language's code, and its name in itself."""
    import babel

    names = {"en": "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文"}
    return {code: names.get(code) or babel.Locale.parse(code, "-").display_name or code for code in ["en", *files()]}


def known_language(tag: str) -> str:
    return closest(tag) or choice(dict.fromkeys(["en", *files()], ""), tag, "language")


def closest(tag: str | None) -> str | None:
    """The language for a tag such as zh-TW or en-GB, if there is one."""
    regions = {"zh": "zh-Hans", "zh-tw": "zh-Hant", "zh-hk": "zh-Hant", "zh-mo": "zh-Hant"}
    known = regions | {code.lower(): code for code in ["en", *files()]}
    parts = (tag or "").lower().replace("_", "-").split("-")
    return known.get("-".join(parts[:2])) or known.get(parts[0])
