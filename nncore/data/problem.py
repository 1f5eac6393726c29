"""Something to learn, wherever it came from: examples, their names, and a plane to draw them on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from nncore.data import shapes
from nncore.inputs import Array, Examples
from nncore.metrics import accuracy, r_squared
from nncore.plane import FeaturePlane, Plane, SlicePlane


@dataclass(frozen=True, eq=False)
class Problem:
    train: Examples
    test: Examples | None = None
    input_names: Sequence[str] = ()  # one for each column of X, if they have names
    output_names: Sequence[str] = ()
    classes: Sequence[str] = ("0", "1")  # none for regression
    drawn_on: FeaturePlane | None = None  # where the inputs were made from points in a plane
    rows_left_out: int = 0

    @classmethod
    def from_shape(
        cls,
        name: str,
        m: int = 400,
        noise: float = 0.0,
        test_share: float = 0.3,
        features: Sequence[str] = ("x1", "x2"),
        seed: int = 0,
    ) -> Self:
        points, Y = shapes.generate(name, m, noise, seed)
        X, cut = shapes.features_of(points, features), min(max(round(m * (1 - test_share)), 1), m - 1)
        classes = [str(k) for k in range(1, Y.shape[1] + 1)] if Y.shape[1] > 1 else ["0", "1"]
        return cls(
            Examples(X[:cut], Y[:cut]),
            Examples(X[cut:], Y[cut:]),
            input_names=[shapes.FEATURES[feature].name for feature in features],
            classes=classes if shapes.SHAPES[name].classes else (),
            drawn_on=FeaturePlane(
                points[:cut], points[cut:], shapes.REACH, lambda at: shapes.features_of(at, features)
            ),
        )

    def sizes(self, hidden: Sequence[int]) -> list[int]:
        """The layout: inputs = features, and outputs = classes."""
        return [self.train.X.shape[1], *hidden, self.train.Y.shape[1]]

    def score(self, h: Array, Y: Array) -> float:
        """Accuracy, or R² for regression."""
        return accuracy(h, Y) if self.classes else r_squared(h, Y)

    def limited(self, rows: int) -> Self:
        """The same problem with at most `rows` training and `rows` test examples, drawn at random."""

        def some(examples: Examples) -> Examples:
            if len(examples.X) <= rows:
                return examples
            kept = np.sort(np.random.default_rng(0).permutation(len(examples.X))[:rows])
            return Examples(examples.X[kept], examples.Y[kept])

        if all(len(part.X) <= rows for part in (self.train, self.test) if part):
            return self
        left_out = self.rows_left_out + max(0, len(self.train.X) - rows)
        test = self.test and some(self.test)
        return replace(self, train=some(self.train), test=test, drawn_on=None, rows_left_out=left_out)

    @cached_property
    def plane(self) -> Plane:
        return self.drawn_on or SlicePlane(self.train.X, self.test.X if self.test else self.train.X[:0])
