"""Backpropagation in the notation of Andrew Ng's course, written to be read beside the lecture.

Read it in this order: activations, costs, forward, backward, unroll, cost_function, numerical, optimizers.
They are the lecture. Then network, trace and training put it to work, and mistakes and gradcheck judge it.
"""

from typing import TYPE_CHECKING

from nncore.arrays import Examples
from nncore.diagnosis.gradcheck import GradientCheck, check_gradient
from nncore.diagnosis.mistakes import MISTAKES
from nncore.lazy import on_first_use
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
    from nncore.models.evaluation import evaluate
    from nncore.models.fitting import fit
    from nncore.models.model import Model
    from nncore.models.saving import load_model, save_model
else:
    __getattr__ = on_first_use(
        __name__,
        Dataset="data.preparing.dataset",
        Table="data.reading.table",
        read_table="data.reading.table",
        evaluate="models.evaluation",
        fit="models.fitting",
        Model="models.model",
        load_model="models.saving",
        save_model="models.saving",
    )

__all__ = [
    "MISTAKES",
    "Dataset",
    "Examples",
    "GradientCheck",
    "InputError",
    "Model",
    "Network",
    "Run",
    "Table",
    "Trace",
    "accuracy",
    "backprop",
    "check_gradient",
    "confusion",
    "cost",
    "distinct_units",
    "evaluate",
    "fit",
    "load_model",
    "r_squared",
    "read_table",
    "save_model",
    "train",
]
