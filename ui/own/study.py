"""One file with the choices made about it, and everything that follows from them."""

import secrets
from dataclasses import dataclass, field

import nncore as nn
from nncore.evaluation import Evaluation
from ui import work
from ui.assets import ROOT
from ui.settings import TABLES


@dataclass(frozen=True)
class File:
    """An upload and how to read it. None leaves an option to the reader."""

    name: str
    content: bytes = field(repr=False)
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None

    @property
    def is_large(self) -> bool:
        """Whether reading it could take much memory. A packed file may hold a thousand times its size."""
        return len(self.content) > (100_000 if self.content.startswith((b"\x1f\x8b", b"PK", b"MATLAB")) else 5_000_000)

    def read(self) -> nn.Table:
        return nn.read_table(
            self.content,
            encoding=self.encoding,
            separator=self.separator,
            header=self.header,
            decimal=self.decimal,
            sheet=self.sheet,
        )


@dataclass(frozen=True)
class Choices:
    target: str | None = None
    task: str | None = None
    roles: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Study:
    file: File
    choices: Choices
    data: nn.Dataset
    model: nn.Model
    result: Evaluation
    token: str = field(default_factory=lambda: secrets.token_hex(8))


def learn(file: File, table: nn.Table, choices: Choices) -> Study:
    data = nn.Dataset.from_table(table, choices.target, task=choices.task, roles=dict(choices.roles))
    model = nn.fit(data, progress=work.tick)
    return Study(file, choices, data, model, nn.evaluate(model, data, progress=lambda recorder: work.tick()))


@work.cached
def sample(name: str, choices: Choices) -> Study:
    path = ROOT / "data" / f"{TABLES[name]}.csv"
    file = File(path.name, path.read_bytes())
    return learn(file, file.read(), choices)
