"""From a table's columns to their values, with the guesses that take the whole table into account."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pandas as pd

from nncore.data.lists import listed
from nncore.data.reading.columns import Column
from nncore.data.reading.gaps import codes_for_gaps, na_as_label
from nncore.data.spelling import GAPS, Style
from nncore.messages import Message

GAPS_BUT_NA = tuple(word for word in GAPS if word != "NA")


@dataclass
class Values:
    """Each column's numbers or labels, and how they came about."""

    columns: dict[str, np.ndarray | pd.Series]
    spelled: dict[str, pd.Series] = field(default_factory=dict)  # the cells, where the values say less than they do
    styles: dict[str, Style] = field(default_factory=dict)  # of the numeric columns
    votes: dict[str, int] = field(default_factory=dict)  # cells that need a decimal point, less those for a comma
    literal: dict[str, bool] = field(default_factory=dict)  # where that was in doubt: were cells taken as they stand?
    notes: list[Message] = field(default_factory=list)

    @classmethod
    def of_cells(
        cls,
        columns: Sequence[Column],
        decimal: str | None,
        separator: str | None,
        literal: Mapping[str, bool],
        usual: str | None,
    ) -> Self:
        """`decimal` and `literal` are the user's choices. The `usual` decimal mark holds if no cell shows one."""
        self = cls({}, votes={column.name: column.votes for column in columns if column.is_numeric})
        self.literal = {name: literal.get(name, guess) for name, guess in na_as_label(columns).items()}
        votes, markers = sum(self.votes.values()) or {".": 1, ",": -1, None: 0}[usual], dict[str, None]()
        for column in columns:
            name, na_is_label = column.name, self.literal.get(column.name, False)
            if column.is_numeric:
                mark = decimal or column.decimal_mark(votes, separator, self.notes)
                self._add_numbers(column, mark, bool(decimal or votes or column.is_doubtful), literal.get(name))
            else:
                self.columns[name] = column.as_text(GAPS_BUT_NA if na_is_label else GAPS)
            if column.differs_as_numbers if column.is_numeric and column.numbers.any() else column.holds("NA"):
                self.spelled[name] = column.as_text(GAPS_BUT_NA)
            if na_is_label:
                self.notes.append(Message("In “{column}”, NA was read as a label, not as a gap.", column=name))
            markers |= {word: None for word in column.words(column.gaps) if word and not (na_is_label and word == "NA")}
        if units := [f"{name} ({style.unit})" for name, style in self.styles.items() if style.unit]:
            self.notes.append(Message("Numbers were read without their unit in: {columns}.", columns=listed(units)))
        if markers:
            self.notes.append(Message("These were read as gaps: {values}.", values=listed(markers)))
        return self.without_codes(literal)

    def _add_numbers(self, column: Column, mark: str, mark_shown: bool, literal: bool | None) -> None:
        name, unit, fractions = column.name, column.numerals.unit, 0.0
        if unit == "%":
            limit, occur, likely = column.fractions(mark)
            fractions = limit if (likely if literal is None else not literal) else 0.0
            if occur:
                self.literal[name] = not fractions
            if occur and fractions:
                self.notes.append(Message("In “{column}”, a fraction such as 0.12 was read as 12%.", column=name))
        self.columns[name] = column.as_numbers(mark, fractions)
        self.styles[name] = Style(mark if mark_shown else None, unit, fractions)
        column.report_strays(self.notes)

    def without_codes(self, literal: Mapping[str, bool]) -> Self:
        """Turns codes for “not measured” into gaps, in the columns that are not to be taken literally."""
        numeric = {name: values for name, values in self.columns.items() if isinstance(values, np.ndarray)}
        users: dict[float, list[str]] = {}
        for name, codes in codes_for_gaps(numeric).items():
            self.literal[name] = literal.get(name, False)
            if not self.literal[name]:
                self.spelled.setdefault(name, pd.Series(numeric[name]))
                self.columns[name] = np.where(np.isin(numeric[name], codes), np.nan, numeric[name])
                self.styles[name] = replace(self.styles.get(name, Style()), codes=codes)
                for code in codes:
                    users.setdefault(code, []).append(name)
        self.notes += [
            Message(
                "{code:.10g} recurs far outside the other values, and was read as a gap in: {columns}.",
                code=code,
                columns=listed(names),
            )
            for code, names in users.items()
        ]
        return self
