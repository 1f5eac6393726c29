"""The data that a page can run on: generated shapes, bundled files, or the visitor's own upload."""

import secrets
import threading
import weakref
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
import streamlit as st

import nncore as nn
from nncore.data import digits
from nncore.data.problem import Problem
from nncore.data.shapes import SHAPES
from nncore.presets import WORKED
from ui import work
from ui.assets import ROOT
from ui.i18n import _
from ui.settings import DATA, INPUTS, NOISE, OWN, POINTS, SEED, SPLIT, TABLES
from ui.setup import Setup

MAX_ROWS = 5000  # the teaching pages work on a sample of larger data
MAX_CELLS = 2_500_000
UPLOADS_BYTES = 3_000_000_000  # for all visitors together


class Upload:
    """What one visitor's session holds of their data. Results computed from it go when it does."""

    def __init__(self, problem: Problem, size: int) -> None:
        self.problem, self.size, self.token = problem, size, secrets.token_hex(16)
        weakref.finalize(self, _forget_soon, self.token)


_uploads: weakref.WeakValueDictionary[str, Upload] = weakref.WeakValueDictionary()


def _forget_soon(token: str) -> None:
    """The collector may strike in the middle of a change to the cache, so the work is left to another thread."""
    if threading.main_thread().is_alive():
        threading.Thread(target=work.forget, args=(token,), daemon=True).start()


def set_own(data: "nn.Dataset", *held: object) -> None:
    """Makes `data` this visitor's data on every page. `held` is whatever else their session keeps of the upload."""
    size, mine = work.weigh([data, *held]), st.session_state.get("upload")
    if size + sum(upload.size for upload in list(_uploads.values()) if upload is not mine) > UPLOADS_BYTES:
        raise nn.InputError("The server has no room for this data just now. Try a smaller file, or try again later.")
    upload = Upload(_from_dataset(data), size)
    st.session_state["upload"] = _uploads[upload.token] = upload
    st.session_state["urls"] = {}  # every page starts afresh, on the new data


def has_own() -> bool:
    return "upload" in st.session_state


@dataclass(frozen=True)
class Source:
    """A small, hashable name for a problem: pass this to cached functions, and call `load` inside them."""

    name: str
    token: str = ""
    points: int = 0
    noise: float = 0.0
    test: int = 30
    inputs: tuple[str, ...] = ()
    seed: int = 0

    def is_regression(self) -> bool:
        if self.name in SHAPES:
            return not SHAPES[self.name].classes
        return self.name in (OWN, *TABLES) and not self.load().classes

    def load(self) -> Problem:
        if self.name == OWN:
            return _uploads[self.token].problem
        if self.name in SHAPES:
            return Problem.from_shape(self.name, self.points, self.noise, self.test / 100, self.inputs, self.seed)
        if self.name in WORKED:
            return Problem(WORKED[self.name].examples)
        return _digits(self.test) if self.name == "digits" else _table(self.name, self.test)


def source(setup: Setup) -> Source:
    """The data that the page's settings name. Call it before drawing the data's widget."""
    if setup[DATA] == OWN and has_own():
        return Source(OWN, st.session_state["upload"].token)
    if setup[DATA] == OWN:
        st.toast(_("This link was made with uploaded data, which never travels in a link."), duration="long")
        setup.reset(DATA)
    if setup[DATA] in SHAPES:
        return Source(setup[DATA], "", setup[POINTS], setup[NOISE], setup[SPLIT], setup[INPUTS], setup[SEED])
    return Source(setup[DATA], test=setup[SPLIT])


def picker(setup: Setup, **options: Any) -> None:
    """The widget for choosing data. It offers the upload only to a visitor who has one."""
    setup.widget(DATA, options=[name for name in DATA.options if name != OWN or has_own()], **options)


@cache
def all_digits() -> nn.Examples:
    return digits.load(ROOT / "data" / "digits.npz")


@lru_cache(maxsize=2)
def _digits(test: int) -> Problem:
    X, Y = all_digits()
    held_out, kept = np.split(np.random.default_rng(0).permutation(len(X)), [len(X) * test // 100])
    names = [str(digit) for digit in digits.DIGITS]
    return Problem(nn.Examples(X[kept], Y[kept]), nn.Examples(X[held_out], Y[held_out]), (), names, names)


@work.cached
def _table(name: str, test: int) -> Problem:
    table = nn.read_table(ROOT / "data" / f"{TABLES[name]}.csv")
    return _from_dataset(nn.Dataset.from_table(table, test_share=test / 100))


def _from_dataset(data: "nn.Dataset") -> Problem:
    problem = Problem(
        nn.Examples(data.train.X, data.train.Y),
        nn.Examples(data.test.X, data.test.Y) if len(data.test.X) else None,
        data.input_names,
        data.output_names,
        [str(name) for name in data.classes] if data.task == "classification" else (),
    )
    return problem.limited(min(MAX_ROWS, MAX_CELLS // data.train.X.shape[1]))
