"""Rows to predict, read as the training file was: with its decimal mark, its units and its codes for gaps."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.arrays import Array, Mask
from nncore.data.lists import label, listed, spans
from nncore.data.preparing.encoding import Categories, Scale
from nncore.data.preparing.matching import match_columns
from nncore.data.preparing.recipe import Recipe, encode
from nncore.data.reading.columns import not_numbers
from nncore.data.reading.files import is_unicode
from nncore.data.reading.formats import File
from nncore.data.reading.table import Table
from nncore.data.spelling import GAPS, GAPS_AMONG_NUMBERS, Style, number, quantity
from nncore.messages import InputError, Message

FAR = 20  # standard deviations from the training rows' mean
SHIFTED = 4  # the same, for the median of a whole column


def read_like(recipe: Recipe, data: Table | File) -> Table:
    """A few rows say little of their encoding or decimal mark. The training file's come first, like its sheet."""
    marks = (encoder.style.decimal for encoder in recipe.inputs if isinstance(encoder, Scale))
    usual = next(filter(None, marks), None)
    table = data if isinstance(data, Table) else Table.from_file(data, usual)
    if table.file and not table.file.sheet and table.sheet != recipe.sheet and recipe.sheet in table.sheets:
        table = Table.from_file(replace(table.file, sheet=recipe.sheet), usual)
    encodings = {table.encoding or "utf-8", recipe.encoding or "utf-8"}
    if table.file and not table.file.encoding and len(encodings) > 1 and not any(map(is_unicode, encodings)):
        with suppress(InputError):
            again = Table.from_file(replace(table.file, encoding=recipe.encoding), usual)
            return again if _recognised(recipe, again) >= _recognised(recipe, table) else table
    return table


def _recognised(recipe: Recipe, table: Table) -> int:
    """How many of the table's names and labels the model knows."""
    labels = [name for encoder in recipe.inputs if isinstance(encoder, Categories) for name in encoder.labels]
    return len(set(table.names) & set(recipe.columns)) + int(table.frame.iloc[:200].isin(labels).to_numpy().sum())


class Remark(NamedTuple):
    rows: Mask
    text: Message


@dataclass
class NewRows:
    table: Table
    X: Array = field(init=False)
    empty: Mask = field(init=False)  # the rows with none of the inputs
    refusals: list[Remark] = field(default_factory=list)  # why a row cannot be answered
    remarks: list[Remark] = field(default_factory=list)  # why an answer is to be taken with care
    notes: list[Message] = field(default_factory=list)

    @classmethod
    def of(cls, recipe: Recipe, table: Table) -> Self:
        self, names = cls(table), match_columns(recipe, table)
        self.empty = np.ones(len(table.frame), bool)
        votes = sum(table.values.votes.get(names[each.column], 0) for each in recipe.inputs if isinstance(each, Scale))
        columns = (
            self._numbers(each, names[each.column], votes)
            if isinstance(each, Scale)
            else self._labels(each, names[each.column])
            for each in recipe.inputs
        )
        self.X = encode(recipe.inputs, columns, len(table.frame))
        return self

    def _labels(self, encoder: Categories, name: str) -> pd.Series:
        cells = self.table.written(name, na_is_label="NA" in encoder.labels)
        unknown = encoder.index(cells) < 0
        if encoder.is_flag:
            self.empty[:] = False
            unknown &= ~cells.isin([0, "0"]).to_numpy() & cells.notna().to_numpy()
        else:
            self.empty &= cells.isna().to_numpy()
        if len(unseen := cells[unknown].dropna().unique()):
            self.notes.append(
                Message(
                    "In “{column}”, these were not seen in training and count as gaps: {values}.",
                    column=name,
                    values=listed(unseen),
                )
            )
        self._remark(unknown, Message("“{column}” counts as a gap.", column=name))
        return cells

    def _numbers(self, encoder: Scale, name: str, votes: int) -> Array:
        """The table's own values stand where it read its cells as the training file did. The rest are read again."""
        table, style, cells = self.table, encoder.style, self.table.written(name)
        votes, chosen = table.values.votes.get(name) or votes, table.file and table.file.decimal
        decimal = chosen or ("." if votes > 0 else "," if votes else style.decimal or table.decimal)
        own = table.values.styles.get(name, Style())
        is_plain = is_numeric_dtype(cells)
        alike = is_plain or (
            is_numeric_dtype(table.frame[name]) and (own.unit, own.decimal or ".") == (style.unit, decimal)
        )
        if alike and style.date is None and style.unit != "%":
            values = table.finite(name, table.frame[name].to_numpy(np.float64), self.notes)
            values = np.where(np.isin(values, style.codes), np.nan, values)
        else:
            values = np.full(len(cells), np.nan)
        if (unread := np.isnan(values) & cells.notna().to_numpy()).any():
            values[unread] = self._read(cells.where(unread), style, name, "." if is_plain else decimal)[unread]
        gaps = np.isnan(values)
        self.empty &= gaps
        self._remark(gaps, Message("“{column}” counts as a gap.", column=name))
        self._check_range(encoder.encode(values)[:, 0], gaps, name, is_date=style.date is not None)
        return values

    def _check_range(self, z: Array, gaps: Mask, name: str, is_date: bool) -> None:
        if not is_date and (~gaps).sum() >= 3 and abs(np.median(z[~gaps])) > SHIFTED:
            doubt = Message("Most of “{column}” is unlike the values trained on. Is it in another unit?", column=name)
            self._remark(~gaps, doubt)
            self.notes.append(doubt)
        elif (far := np.abs(z) > FAR).any():
            self._remark(far, Message("“{column}” lies far outside the values trained on.", column=name))
            lines = spans(self.table.lines[far])
            self.notes.append(
                Message(
                    "Values in “{column}” lie far outside those trained on. Lines: {lines}.", column=name, lines=lines
                )
            )

    def _read(self, cells: pd.Series, style: Style, name: str, decimal: str | None) -> Array:
        """Each distinct cell, read as the exported script reads it."""
        codes, distinct = pd.factorize(cells)
        words = np.array([*map(label, distinct.tolist()), ""], object)  # a gap has the code −1
        read = [number(word, name, style, decimal) for word in words]
        foreign, values = np.array([value is None for value in read]), np.array(read, np.float64)
        if foreign.any():
            problem = Message(
                "“{column}” has another unit than the model was trained on: {units}, and not {unit}.",
                column=name,
                units=listed(dict.fromkeys(quantity(word, ".,")[1] for word in words[foreign])),
                unit=style.unit or Message("plain numbers"),
            )
            self.refusals.append(Remark(foreign[codes], problem))
            self.notes.append(problem)
        strays = np.isnan(values) & ~foreign & ~np.isin(words, GAPS + GAPS_AMONG_NUMBERS)
        strays[strays] = [quantity(word, ".,")[0] not in style.codes for word in words[strays]]
        if strays.any():
            self.notes.append(not_numbers(name, words[strays], self.table.lines[strays[codes]]))
        for word, value in zip(words[:200] if style.date is None else (), values, strict=False):
            if np.isfinite(value) and {quantity(word, marks)[0] for marks in (".,", ",.")} != {value}:
                note = Message("In “{column}”, {value} was read as {number:g}.", column=name, value=word, number=value)
                self.notes.append(note)
                break
        return values[codes]

    def _remark(self, rows: Mask, text: Message) -> None:
        if rows.any():
            self.remarks.append(Remark(rows, text))
