"""One file with the choices made about it, and everything that follows from them."""

from dataclasses import dataclass

import nncore as nn
from nncore.data.reading.formats import File
from nncore.models.evaluation import Evaluation
from ui import jobs
from ui.settings import TABLES
from ui.shell.assets import ROOT


@dataclass(frozen=True)
class Choices:
    """They outlast another way of reading the file. Those that name a column which it then lacks lie idle."""

    targets: tuple[str, ...] = ()
    task: str | None = None
    roles: tuple[tuple[str, str], ...] = ()
    test_share: float | None = None


@dataclass(frozen=True, eq=False)
class Analysis:
    file: File
    choices: Choices
    data: nn.Dataset
    model: nn.Model
    result: Evaluation


def learn(file: File, table: nn.Table, choices: Choices) -> Analysis:
    targets = [name for name in choices.targets if name in table.frame]
    task = choices.task if targets or not choices.targets else None
    roles = {name: role for name, role in choices.roles if name in table.frame}
    data = nn.Dataset.from_table(table, targets or None, test_share=choices.test_share, task=task, roles=roles)
    model = nn.fit(data, progress=jobs.tick)
    return Analysis(file, choices, data, model, nn.evaluate(model, data, progress=lambda recorder: jobs.tick()))


@jobs.shared
def sample(name: str, choices: Choices) -> Analysis:
    path = ROOT / "data" / f"{TABLES[name]}.csv"
    file = File(path.read_bytes(), name=path.name)
    return learn(file, nn.Table.from_file(file), choices)
