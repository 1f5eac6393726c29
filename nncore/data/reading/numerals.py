"""Numbers as people write them: 1,234.5 and 1.234,5, $12, 40 %, (3), −7 and 39 mm."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nncore.arrays import Array, Indices, Mask
from nncore.data.reading.cells import matches
from nncore.data.spelling import CURRENCY, NUMERAL, QUANTITY, SPELLINGS

PLAIN = r"^[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|(?i:inf|infinity))$"
WITH_COMMA = r"^-?\d+,\d+([eE][+-]?\d+)?$"
POINT_OR_THOUSANDS = r"^[+-]?[1-9]\d{0,2}\.\d{3}$"
FEW = 12  # distinct values that could well be categories


@dataclass(frozen=True)
class Numerals:
    """Some words read in both conventions, with NaN where a word is not a number in one."""

    point: Array  # 1,234.5
    comma: Array  # 1.234,5
    has_unit: Mask
    unit: str = ""
    plain: bool = True  # whether each number is written as a program would write it, with either decimal mark

    @classmethod
    def of(cls, words: pa.Array, counts: Indices) -> Self:
        """`counts` says how often each word occurs, since only a column's usual unit is taken off."""
        point = _floats(words, matches(words, PLAIN))
        dot = pc.find_substring(words, ".").to_numpy()
        comma = np.where(dot >= 0, np.nan, point)
        either = (dot > 0) & (dot == pc.binary_length(words).to_numpy() - 4)
        if either.any():
            either[either] = matches(words.filter(either), POINT_OR_THOUSANDS)
            comma[either] = np.round(point[either] * 1000)
        others, has_unit = np.isnan(point) & (counts > 0), np.zeros(len(words), bool)
        if others.any():
            others &= matches(words, r"\p{Nd}|∞")
        if not others.any():
            return cls(point, comma, has_unit)
        bare, unit = words.filter(others), ""
        if not (plain := bool(matches(bare, WITH_COMMA).all())):
            bare, unit, has_unit[others] = _without_unit(bare, counts[others], int(counts[~np.isnan(point)].sum()))
        point[others], comma[others] = _read(bare, ".", ","), _read(bare, ",", ".")
        return cls(point, comma, has_unit, unit, plain)

    @property
    def valid(self) -> Mask:
        return ~(np.isnan(self.point) & np.isnan(self.comma))

    @property
    def ambiguous(self) -> Mask:
        """1,234 and 1.234 could each be a thousand or about one."""
        return ~np.isnan(self.point) & ~np.isnan(self.comma) & (self.point != self.comma)

    def votes(self, counts: Indices) -> int:
        """Cells that make sense only with a decimal point, less those that do only with a decimal comma."""
        return int(counts[np.isnan(self.comma)].sum() - counts[np.isnan(self.point)].sum())

    def values(self, decimal: str) -> Array:
        """Each word's number. `decimal` settles the ambiguous ones."""
        first, second = (self.point, self.comma) if decimal == "." else (self.comma, self.point)
        return np.where(np.isnan(first), second, first)


def _floats(words: pa.Array, valid: Mask) -> Array:
    values = np.full(len(words), np.nan)
    values[valid] = pc.cast(words.filter(valid), pa.float64()).to_numpy()
    return values


def _read(words: pa.Array, decimal: str, thousands: str) -> Array:
    digits = pc.replace_substring_regex(words, f"[{thousands} ']", "")
    return _floats(pc.replace_substring(digits, decimal, "."), matches(words, NUMERAL[decimal]))


def _without_unit(words: pa.Array, counts: Indices, plain_cells: int) -> tuple[pa.Array, str, Mask]:
    """The words without their commonest unit. Any other unit stays on, so 5 kg is never mixed with 300 g."""
    words = pc.utf8_normalize(words, "NFKC")
    for pattern, replacement in SPELLINGS:
        words = pc.replace_substring_regex(words, pattern, replacement)
    sign, before, number, after = (part.fill_null("") for part in pc.extract_regex(words, QUANTITY).flatten())
    units = pc.dictionary_encode(_joined(before, after))
    uses = np.bincount(units.indices.to_numpy(), counts) * matches(units.dictionary, ".")
    unit = units.dictionary[int(uses.argmax())].as_py()
    has_it = matches(_joined(before, after), ".") & pc.equal(
        pc.utf8_trim_whitespace(_joined(before, after)), unit.strip()
    ).to_numpy(zero_copy_only=False)
    is_symbol = matches(pa.array([unit.strip()]), rf"^({CURRENCY}|%|‰)$")[0]
    is_usual = 2 * counts[has_it].sum() > counts.sum() + plain_cells
    if not (is_symbol or (is_usual and (unit.startswith(" ") or has_it.sum() > FEW))):  # 4G and 5G are names
        return words, "", np.zeros(len(words), bool)
    return pc.if_else(has_it, _joined(sign, number), words), unit.strip(), has_it


def _joined(left: pa.Array, right: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(left, right, "")
