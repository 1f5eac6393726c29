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
from nncore.formulas.text import _
from nncore.problems import digits
from nncore.problems.draft import Draft
from nncore.problems.problem import Problem
from nncore.problems.shapes import SHAPES
from nncore.problems.typed import TypedProblem
from nncore.problems.worked import WORKED
from ui import jobs
from ui.settings import DATA, INPUTS, NET, NOISE, POINTS, SEED, SPLIT, TABLES, TYPED, UPLOAD
from ui.settings.setup import Setup
from ui.shell import visitors
from ui.shell.assets import ROOT

MAX_ROWS = 5000  # the teaching pages work on a sample of larger data
MAX_CELLS = 2_500_000
UPLOADS_BYTES = 3_000_000_000  # for all visitors together


class Upload:
    """What the teaching pages know of a visitor's data. Results computed from it go when it does."""

    def __init__(self, problem: Problem, size: int) -> None:
        self.problem, self.size, self.token = problem, size, secrets.token_hex(16)
        weakref.finalize(self, _forget_soon, self.token)


_uploads: weakref.WeakValueDictionary[str, Upload] = weakref.WeakValueDictionary()


def _forget_soon(token: str) -> None:
    """The collector may strike in the middle of a change to the cache, so the work is left to another thread."""
    if threading.main_thread().is_alive():
        threading.Thread(target=jobs.forget, args=(token,), daemon=True).start()


class Gone(Exception):
    """The page is to show an upload, and this visitor has none."""


def gone() -> str:
    return _(
        "There is no upload here. An upload never travels in a link, and is removed {minutes} minutes after you leave, "
        "or when the server restarts. Upload the file again, or choose other data.",
        minutes=visitors.AWAY_MINUTES,
    )


def out_of_memory() -> nn.InputError:
    return nn.InputError("The server has no room for this data just now. Try a smaller file, or try again later.")


def set_upload(problem: Problem, *held: object) -> None:
    """Makes `problem` this visitor's data on every page. `held` is whatever else is kept of their upload."""
    kept, size = visitors.current().kept, jobs.weigh(held)
    if size + sum(other.size for other in list(_uploads.values()) if other is not kept.get("upload")) > UPLOADS_BYTES:
        raise out_of_memory()
    upload = Upload(_sampled(problem), size)
    kept["upload"] = _uploads[upload.token] = upload
    st.session_state["urls"] = {}  # every page starts afresh, on the new data


def remove_upload() -> None:
    """Forgets all that this visitor has uploaded."""
    visitors.current().kept.clear()
    st.session_state["urls"] = {}
    visitors.free_memory_soon()


def has_upload() -> bool:
    return "upload" in visitors.current().kept


@dataclass(frozen=True)
class DataChoice:
    """A small, hashable name for a problem: pass this to cached functions, and call `load` inside them."""

    name: str
    token: str = ""
    points: int = 0
    noise: float = 0.0
    test: int = 30
    inputs: tuple[str, ...] = ()
    seed: int = 0
    link: str = ""  # of a typed problem

    def typed(self) -> TypedProblem | None:
        return typed_in(self.link) if self.name == TYPED else None

    def is_regression(self) -> bool:
        if self.name in SHAPES:
            return not SHAPES[self.name].classes
        return self.name in (UPLOAD, *TABLES) and not self.load().classes

    def load(self) -> Problem:
        if self.name == UPLOAD:
            if not (upload := _uploads.get(self.token)):
                raise Gone
            return upload.problem
        if self.name in SHAPES:
            return Problem.from_shape(self.name, self.points, self.noise, self.test / 100, self.inputs, self.seed)
        if typed := self.typed():
            return typed.problem()
        if self.name in WORKED:
            return Problem(WORKED[self.name].examples)
        return _digits(self.test) if self.name == "digits" else _table(self.name, self.test)


def of(setup: Setup) -> DataChoice:
    """The data that the page's settings name. Call it before drawing the data's widget."""
    if setup[DATA] == UPLOAD:
        if not (upload := visitors.current().kept.get("upload")):
            raise Gone
        return DataChoice(UPLOAD, upload.token)
    if setup[DATA] == TYPED:
        if NET in setup:
            return DataChoice(TYPED, link=setup[NET])
        setup.refuse(DATA, TYPED)
    if setup[DATA] in SHAPES:
        return DataChoice(setup[DATA], "", setup[POINTS], setup[NOISE], setup[SPLIT], setup[INPUTS], setup[SEED])
    return DataChoice(setup[DATA], test=setup[SPLIT])


def picker(setup: Setup, **options: Any) -> None:
    """The widget for choosing data. It offers an upload or a typed problem only to a visitor who has one."""
    has = {UPLOAD: has_upload(), TYPED: setup[DATA] == TYPED or not setup.is_default(NET)}
    setup.widget(DATA, options=[name for name in DATA.options if has.get(name, True)], **options)


def sampling(data: DataChoice) -> str:
    """A sentence, if a page uses only a sample of the rows. Only an upload can be that large."""
    if data.name != UPLOAD or not (problem := data.load()).rows_left_out:
        return ""
    count, total = len(problem.train.X), len(problem.train.X) + problem.rows_left_out
    return _("This page uses a random {count:,} of your {total:,} training rows.", count=count, total=total)


@lru_cache(maxsize=256)
def typed_in(link: str) -> TypedProblem:
    return Draft.from_link(link).problem()


@cache
def all_digits() -> nn.Examples:
    return digits.load(ROOT / "data" / "digits.npz")


@lru_cache(maxsize=2)
def _digits(test: int) -> Problem:
    X, Y = all_digits()
    held_out, kept = np.split(np.random.default_rng(0).permutation(len(X)), [len(X) * test // 100])
    names = [str(digit) for digit in digits.DIGITS]
    return Problem(nn.Examples(X[kept], Y[kept]), nn.Examples(X[held_out], Y[held_out]), (), names, names)


@jobs.shared
def _table(name: str, test: int) -> Problem:
    table = nn.read_table(ROOT / "data" / f"{TABLES[name]}.csv")
    return nn.Dataset.from_table(table, test_share=test / 100).as_problem()


def _sampled(problem: Problem) -> Problem:
    return problem.limited(min(MAX_ROWS, MAX_CELLS // problem.train.X.shape[1]))
