"""Backpropagation in the notation of Andrew Ng's course, written to be read beside the lecture.

Read it in this order: activations, costs, unroll, forward, network, backward, trace; then optimizers,
symmetry and training; then differences, mistakes and gradcheck.
"""

from nncore.data import Dataset, Table, read_table
from nncore.fitting import fit
from nncore.gradcheck import GradientCheck, check_gradient
from nncore.inputs import Examples
from nncore.messages import InputError
from nncore.metrics import accuracy, confusion, r_squared
from nncore.mistakes import MISTAKES
from nncore.model import Model
from nncore.network import Network
from nncore.run import Run
from nncore.saving import load_model, save_model
from nncore.symmetry import distinct_units
from nncore.trace import Trace, backprop, cost
from nncore.training import train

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
    "fit",
    "load_model",
    "r_squared",
    "read_table",
    "save_model",
    "train",
]
