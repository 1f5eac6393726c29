"""What a visitor's session holds. A request replaces their study only once it has succeeded."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

import nncore as nn
from nncore.messages import Message
from ui import sources, work
from ui.i18n import _
from ui.own import study
from ui.own.study import Choices, File, Study
from ui.settings import OWN, SAMPLE


@dataclass
class Request:
    source: str  # OWN, or a sample's name
    file: File
    choices: Choices = field(default_factory=Choices)
    table: nn.Table | None = None  # once the file has been read
    error: Message | None = None


@dataclass
class Session:
    own: Study | None = None
    sample_choices: dict[str, Choices] = field(default_factory=dict)
    request: Request | None = None  # waiting to be carried out or, with an error, to be put right

    def ask(self, request: Request | None) -> None:
        self.request = request

    def upload(self, file: File) -> None:
        self.ask(Request(OWN, file))

    def carry_out(self) -> None:
        request = self.request
        if request is None or request.error:
            return
        try:
            if request.source == OWN:
                self._learn(request)
            else:
                study.sample(request.source, request.choices)
                self.sample_choices[request.source] = request.choices
        except nn.InputError as error:
            request.error = error.message
        else:
            self.request = None

    def _learn(self, request: Request) -> None:
        table = request.table = request.table or work.run(request.file.read, _("Reading…"), heavy=request.file.is_large)
        learn = partial(study.learn, request.file, table, request.choices)
        learnt = work.run(learn, _("Training…"), heavy=table.frame.size > 2_000_000)
        sources.set_own(learnt.data, learnt)
        self.own = learnt
        st.query_params.pop(SAMPLE.name, None)  # with an upload, the page's default is to show it

    def shown(self, source: str) -> Study:
        if source == OWN and self.own:
            return self.own
        return study.sample(source, self.sample_choices.get(source, Choices()))


def current() -> Session:
    return st.session_state.setdefault("own.session", Session())
