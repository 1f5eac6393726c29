"""Problems for checking a student's own code, with their numbers as Octave and NumPy take them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nncore.arrays import Array, Examples
from nncore.diagnosis.diagnose import diagnose
from nncore.diagnosis.report import Report
from nncore.network import Network

BY_COLUMNS = "by_columns"  # the name of a number that is printed only to say so


@dataclass(frozen=True)
class Assignment:
    network: Network  # with one hidden layer, as the course's `nnCostFunction` expects
    examples: Examples
    lam: float
    octave_data: str  # defines Theta1, Theta2, X and y
    numpy_data: str

    def diagnose(self, grads: Any, progress: Callable[[float], object] | None = None) -> Report:
        """Of what a snippet printed. The one for Octave says that it handed over θ column by column."""
        is_unrolled = any(getattr(each, "name", "") == BY_COLUMNS for each in grads)
        params, words = (self.network.to_vector(), "by-columns") if is_unrolled else (self.network.thetas, "out-in")
        return diagnose(
            params,
            *self.examples,
            grads,
            lam=self.lam,
            arrangement=[words, "bias-first", "examples-as-rows"],
            sizes=self.network.sizes,
            progress=progress,
        )


def _small() -> Assignment:
    """No matrix is square, m and λ differ, and the weights are large enough for every mistake to show."""
    data = {
        "Theta1": [[0.8, -1.2, 0.5], [-0.6, 0.9, 1.4], [1.1, 0.3, -0.7], [-0.4, -1.5, 0.2]],
        "Theta2": [[0.5, 1.3, -0.8, 0.6, -1.1], [-0.9, -0.4, 1.2, 0.7, 0.3], [0.7, -1.4, 0.2, -0.5, 1.6]],
        "X": [[1.0, 2.0], [-1.0, 0.5], [2.0, -1.0], [0.5, 1.5], [-2.0, -0.5]],
    }
    labels = np.array([0, 1, 2, 1, 0])
    octave = [_octave_matrix(name, rows) for name, rows in data.items()] + [f"y = {labels + 1}';"]
    numpy = [_numpy_matrix(name, rows) for name, rows in data.items()] + [f"y = np.array({labels.tolist()})"]
    network, examples = Network([data["Theta1"], data["Theta2"]]), Examples(np.array(data["X"]), np.eye(3)[labels])
    return Assignment(network, examples, 2.0, "\n".join(octave), "\n".join(numpy))


def _course(lam: float) -> Assignment:
    """The problem in `checkNNGradients`, from exercise 4 of Andrew Ng's course."""

    def sines(rows: int, columns: int) -> Array:
        return np.sin(np.arange(1, rows * columns + 1)).reshape(rows, columns, order="F") / 10

    octave = """sines = @(r, c) reshape(sin(1:r*c), r, c) / 10;
Theta1 = sines(5, 4);
Theta2 = sines(3, 6);
X = sines(5, 3);
y = 1 + mod(1:5, 3)';"""
    numpy = """def sines(r, c):
    return np.sin(np.arange(1, r*c + 1)).reshape(c, r).T / 10

Theta1, Theta2, X = sines(5, 4), sines(3, 6), sines(5, 3)
y = np.arange(1, 6) % 3"""
    examples = Examples(sines(5, 3), np.eye(3)[np.arange(1, 6) % 3])
    return Assignment(Network([sines(5, 4), sines(3, 6)]), examples, lam, octave, numpy)


def _octave_matrix(name: str, rows: list[list[float]]) -> str:
    start = f"{name} = ["
    return start + _stacked([" ".join(f"{value:g}" for value in row) for row in rows], "; ", len(start)) + "];"


def _numpy_matrix(name: str, rows: list[list[float]]) -> str:
    start = f"{name} = np.array(["
    return start + _stacked([str(row) for row in rows], ", ", len(start)) + "])"


def _stacked(rows: list[str], separator: str, indent: int) -> str:
    """Rows on one line if they fit, and otherwise one below the other."""
    line = separator.join(rows)
    return line if indent + len(line) < 56 else f"{separator.strip()}\n{' ' * indent}".join(rows)


ASSIGNMENTS = {"small": _small(), "course": _course(3.0), "course-0": _course(0.0)}
