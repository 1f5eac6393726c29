"""Backpropagation in the notation of Andrew Ng's course, written to be read beside the lecture.

Read it in this order: activations, costs, forward, backward, unroll, cost_function, numerical, optimizers.
They are the lecture. Then network and trace put it to work, and each subpackage builds on those.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from nncore.arrays import Examples
from nncore.conventions import Convention
from nncore.diagnosis.gradcheck import GradientCheck, check_gradient
from nncore.diagnosis.mistakes import MISTAKES
from nncore.messages import InputError
from nncore.network import Network
from nncore.trace import Trace, backprop, cost
from nncore.training.clones import distinct_units
from nncore.training.metrics import accuracy, confusion, r_squared
from nncore.training.run import Run
from nncore.training.train import train

if TYPE_CHECKING:
    from nncore.data.preparing.dataset import Dataset
    from nncore.data.reading.table import Table, read_table
    from nncore.diagnosis.diagnose import diagnose
    from nncore.diagnosis.report import Report
    from nncore.homework.homework import set_homework
    from nncore.homework.saving import load_homework, save_homework
    from nncore.models.evaluation import evaluate
    from nncore.models.fitting import fit
    from nncore.models.model import Model
    from nncore.models.saving import load_model, save_model
    from nncore.notebook.show import show
    from nncore.solutions.solution import worked_solution
else:
    _LOADED_ON_USE = {  # since they take a moment to import
        "data.preparing.dataset": ["Dataset"],
        "data.reading.table": ["Table", "read_table"],
        "diagnosis.diagnose": ["diagnose"],
        "diagnosis.report": ["Report"],
        "notebook.show": ["show"],
        "homework.homework": ["set_homework"],
        "homework.saving": ["load_homework", "save_homework"],
        "models.evaluation": ["evaluate"],
        "models.fitting": ["fit"],
        "models.model": ["Model"],
        "models.saving": ["load_model", "save_model"],
        "solutions.solution": ["worked_solution"],
    }

    def __getattr__(name: str) -> object:
        for module, names in _LOADED_ON_USE.items():
            if name in names:
                return getattr(import_module(f"nncore.{module}"), name)
        raise AttributeError(f"module 'nncore' has no attribute {name!r}")


__all__ = [
    "MISTAKES",
    "Convention",
    "Dataset",
    "Examples",
    "GradientCheck",
    "InputError",
    "Model",
    "Network",
    "Report",
    "Run",
    "Table",
    "Trace",
    "accuracy",
    "backprop",
    "check_gradient",
    "confusion",
    "cost",
    "diagnose",
    "distinct_units",
    "evaluate",
    "fit",
    "load_homework",
    "load_model",
    "r_squared",
    "read_table",
    "save_homework",
    "save_model",
    "set_homework",
    "show",
    "train",
    "worked_solution",
]
