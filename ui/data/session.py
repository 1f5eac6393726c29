"""What the server holds for a visitor of /data. A request replaces their analysis only once it has succeeded.

Streamlit keeps every callback that it was ever given. So callbacks are the plain functions at the foot of this file,
which look the session up, and are given only names and choices.
"""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

import nncore as nn
from nncore.data.reading.formats import File, UnreadableSheet
from nncore.messages import Message
from nncore.models.model import Predictions
from nncore.translation import Locale
from ui import jobs
from ui.data import analysis
from ui.data.analysis import Analysis, Choices
from ui.jobs.memory_queue import BYTES_PER_BYTE, BYTES_PER_CELL
from ui.settings import MODEL, SAMPLE, UPLOAD, data_choice
from ui.shell import visitors


@dataclass(eq=False)
class Request:
    source: str  # UPLOAD, or a sample's name
    file: File
    choices: Choices = field(default_factory=Choices)
    table: nn.Table | None = None  # once the file has been read
    job: jobs.Job[Any] | None = None
    error: Message | None = None
    stopped: bool = False
    sheets: Sequence[str] = ()  # to choose from, if the one that was tried cannot be read

    def next_job(self) -> jobs.Job[Any]:
        if self.source != UPLOAD:
            return jobs.background(partial(analysis.sample, self.source, self.choices))
        if self.table is None:
            return jobs.background(partial(nn.Table.from_file, self.file), BYTES_PER_BYTE * self.file.size)
        learn = partial(analysis.learn, self.file, self.table, self.choices)
        return jobs.background(learn, BYTES_PER_CELL * len(self.table.frame) * (len(self.table.names) + 4))

    def stop(self) -> None:
        if self.job:
            self.job.stop()
        self.job = None


@dataclass(eq=False)
class Answered:
    """A file of rows, and what one model made of it in one locale."""

    asked: tuple[nn.Model, File, Locale]
    table: nn.Table | None
    outcome: Predictions | Message


@dataclass(eq=False)
class Session:
    uploaded: Analysis | None = None
    sample_choices: dict[str, Choices] = field(default_factory=dict)
    request: Request | None = None  # being carried out or, with an error, waiting to be put right
    saved: tuple[str, nn.Model] | None = None  # a loaded model, and its file's name
    uses_saved: bool = False
    model_error: Message | None = None
    model: nn.Model | None = None  # the one last shown, which its download buttons refer to
    rows: File | None = None  # to predict
    answered: Answered | None = None
    typed: tuple[nn.Model, dict[str, Any], Predictions] | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)  # two tabs share a session

    @property
    def pending(self) -> Request | None:
        return self.request if self.request and not self.request.error else None

    @property
    def awaits_new_file(self) -> bool:
        """While it does, the controls on the page belong to a file that is about to be replaced."""
        request = self.pending
        content = self.uploaded and self.uploaded.file.content
        return bool(request and request.source == UPLOAD and request.file.content is not content)

    @property
    def holds_files(self) -> bool:
        return bool(self.uploaded or self.saved or self.rows)

    def ask(self, request: Request | None) -> None:
        if self.request:
            self.request.stop()
        self.request = request

    def advance(self) -> jobs.Job[Any] | None:
        """Takes the request as far as it goes without waiting. Gives the job that is then to be waited for."""
        with self.lock:
            while request := self.pending:
                job = request.job = request.job or request.next_job()
                if not job.done.is_set():
                    return job
                request.job = None
                try:
                    self._take(request, job.result())
                except nn.InputError as error:
                    request.error = error.message
                    request.sheets = error.sheets if isinstance(error, UnreadableSheet) else ()
                except MemoryError:
                    request.error = data_choice.out_of_memory().message
                except Exception:
                    self.request = None  # a fault of ours must not greet every reload
                    raise
        return None

    def _take(self, request: Request, result: nn.Table | Analysis) -> None:
        if isinstance(result, nn.Table):
            request.table = result
            return
        if request.source != UPLOAD:
            self.sample_choices[request.source] = request.choices
        else:
            is_new = self.awaits_new_file
            data_choice.set_upload(result.data.as_problem(), result)
            if self.uploaded and self.uploaded.data.table is not result.data.table:
                visitors.free_memory_soon()
            self.uploaded, self.uses_saved = result, self.uses_saved and not is_new
            st.query_params[SAMPLE.name] = UPLOAD
        self.request = None

    def shown(self, source: str) -> Analysis | None:
        """None if the page is to show an upload, and there is none."""
        return (
            self.uploaded if source == UPLOAD else analysis.sample(source, self.sample_choices.get(source, Choices()))
        )

    def latest(self, source: str) -> Request | None:
        """A new request for what is shown, with the changes that are still under way."""
        if self.awaits_new_file:
            return None
        if (request := self.pending) and request.source == source:
            return Request(source, request.file, request.choices, request.table)
        shown = self.shown(source)
        return Request(source, shown.file, shown.choices, shown.data.table) if shown else None


def current() -> Session:
    return visitors.current().kept.setdefault("data page", Session())


def upload(name: str, content: bytes) -> None:
    current().ask(Request(UPLOAD, File(content, name=name)))


def revise(source: str | None, options: Mapping[str, Any] = {}, roles: Mapping[str, str] = {}, **choices: Any) -> None:
    """Asks again with other `options` for reading, or other choices. With no `source`, for the request that failed."""
    session = current()
    if old := session.latest(source) if source else session.request:
        chosen = replace(old.choices, **choices, roles=tuple((dict(old.choices.roles) | dict(roles)).items()))
        session.ask(Request(old.source, replace(old.file, **options), chosen, None if options else old.table))


def stop() -> None:
    if request := current().pending:
        request.error, request.stopped = Message("You stopped it."), True
        request.stop()


def dismiss() -> None:
    current().ask(None)
    visitors.free_memory_soon()


def bring_rows(name: str, content: bytes) -> None:
    current().rows = File(content, name=name)


def read_rows_as(options: Mapping[str, Any]) -> None:
    session = current()
    session.rows = session.rows and replace(session.rows, **options)


def remove_rows() -> None:
    session = current()
    session.rows = session.answered = None


def load_model(name: str, content: bytes) -> None:
    session = current()
    try:
        session.saved, session.uses_saved, session.model_error = (name, nn.load_model(content)), True, None
    except nn.InputError as error:
        session.model_error = error.message


def use_saved(wanted: bool) -> None:
    current().uses_saved = wanted


def remove_everything() -> None:
    current().ask(None)
    data_choice.remove_upload()
    for setting in (SAMPLE, MODEL):
        st.query_params.pop(setting.name, None)
