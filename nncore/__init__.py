"""Backpropagation in the notation of Andrew Ng's course, written to be read beside the lecture.

Read it in this order: activations, costs, forward, backward, unroll, cost_function, numerical, optimizers.
They are the lecture. Then network, trace and training put it to work, and mistakes and gradcheck judge it.
"""

from typing import TYPE_CHECKING

from nncore.gradcheck import GradientCheck, check_gradient
from nncore.inputs import Examples
from nncore.lazy import on_first_use
from nncore.messages import InputError
from nncore.metrics import accuracy, confusion, r_squared
from nncore.mistakes import MISTAKES
from nncore.network import Network
from nncore.run import Run
from nncore.symmetry import distinct_units
from nncore.trace import Trace, backprop, cost
from nncore.training import train

if TYPE_CHECKING:
    from nncore.data import Dataset, Table, read_table
    from nncore.evaluation import evaluate
    from nncore.fitting import fit
    from nncore.model import Model
    from nncore.saving import load_model, save_model
else:
    __getattr__ = on_first_use(
        __name__,
        Dataset="data",
        Table="data",
        read_table="data",
        evaluate="evaluation",
        fit="fitting",
        Model="model",
        load_model="saving",
        save_model="saving",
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
