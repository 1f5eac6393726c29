"""Something to learn, wherever it came from: examples, their names, and a plane to draw them on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from nncore.arrays import Array, Examples
from nncore.problems import shapes
from nncore.problems.projection import FeatureProjection, Projection, SliceProjection
from nncore.training.metrics import accuracy, r_squared


@dataclass(frozen=True, eq=False)
class Problem:
    train: Examples
    test: Examples | None = None
    input_names: Sequence[str] = ()  # one for each column of X, if they have names
    output_names: Sequence[str] = ()
    classes: Sequence[str] = ("0", "1")  # of the first target; none for regression
    drawn_on: FeatureProjection | None = None  # where the inputs were made from points in a plane
    rows_left_out: int = 0
    targets: Mapping[str, int] = field(default_factory=dict)  # if there are several: how many outputs each has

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
            drawn_on=FeatureProjection(
                points[:cut], points[cut:], shapes.REACH, lambda at: shapes.features_of(at, features)
            ),
        )

    def sizes(self, hidden: Sequence[int]) -> list[int]:
        """The layout: inputs = features, and outputs = classes."""
        return [self.train.X.shape[1], *hidden, self.train.Y.shape[1]]

    def score(self, h: Array, Y: Array) -> float:
        """Accuracy, or R² for regression. With several targets, their mean."""
        measure = accuracy if self.classes else r_squared
        return float(np.mean(list(map(measure, self.by_target(h), self.by_target(Y), strict=True))))

    def by_target(self, h: Array) -> list[Array]:
        """Each target's columns of h, or of Y."""
        return np.hsplit(h, np.cumsum(list(self.targets.values()))[:-1]) if self.targets else [h]

    def limited(self, rows: int) -> Self:
        """The same problem with at most `rows` training and `rows` test examples, drawn at random."""
        if all(len(part.X) <= rows for part in (self.train, self.test) if part):
            return self
        left_out = self.rows_left_out + max(0, len(self.train.X) - rows)
        test = self.test and self.test.sample(rows)
        return replace(self, train=self.train.sample(rows), test=test, drawn_on=None, rows_left_out=left_out)

    @cached_property
    def projection(self) -> Projection:
        return self.drawn_on or SliceProjection(self.train.X, self.test.X if self.test else self.train.X[:0])
