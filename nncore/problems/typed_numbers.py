"""Numbers as they are typed or pasted into a box: one, or a whole matrix. Nothing in the text is evaluated."""

import re
import unicodedata
from contextlib import suppress

import numpy as np

from nncore.arrays import Array
from nncore.diagnosis.printout import read_blocks
from nncore.messages import InputError

LARGEST = 1e6
LINE_BREAK = "↵"  # stands for one in a box, which holds a single line

_DECIMAL = r"(?:[0-9]{1,20}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})(?:[eE][-+]?[0-9]{1,3})?"
_NUMBER = re.compile(rf"([-+]?) ?({_DECIMAL})(?: ?/ ?(-?{_DECIMAL}))?")
_FRACTION = re.compile(r"(?<![\w.])[0-9.]{1,20} ?/ ?[0-9.]{1,20}")
_VARIANT = re.compile(r"[！-～\s]|(?<![\d.,])[¼-¾⅐-⅞](?![\d.])")  # but not 1½ or 2², which would become 11/2 and 22
_TRANSPOSED = re.compile(r"(?<=[\])])(\.?'|\.T)[;\s]*$")


def read_number(text: str) -> float:
    """0.5, −0,5, 5e-1 or 1/2."""
    if not (found := _NUMBER.fullmatch(_ordinary(text).strip())):
        raise InputError("“{text}” is not a number. Write one such as −0.25 or 1/4.", text=text.strip()[:24])
    if any(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", part or "") for part in found.groups()):
        raise InputError("The comma in “{text}” could mean thousands. Leave it out, or use a point.", text=found[0])
    top, bottom = (float(part.replace(",", ".")) for part in (found[1] + found[2], found[3] or "1"))
    if not bottom or not abs(top / bottom) <= LARGEST:
        raise InputError("“{text}” is too large: the limit is a million.", text=text.strip()[:24])
    return top / bottom


def read_matrices(text: str) -> list[Array]:
    """What a paste from NumPy, Octave or a spreadsheet could be: in it, 1,0 is one number or two."""
    if _NUMBER.fullmatch(_ordinary(text).strip() or "0"):
        return []
    text, transposed = _TRANSPOSED.subn("", _ordinary(text).replace(LINE_BREAK, "\n").strip())
    text = re.sub(r"\b(?:torch|tf|jnp)\.(?:constant)?", "", _FRACTION.sub(_as_decimal, text))
    apart, is_bare = text.replace(",", ", "), "[" not in text
    found: dict[tuple[int, int], Array] = {}
    for reading in [text, apart, f"[{apart}]"] if is_bare else [apart]:
        with suppress(InputError):
            blocks = read_blocks(reading)
            rows = [count for block in blocks for count in block.rows]
            if len(set(rows)) == 1:
                matrix = np.concatenate([block.values for block in blocks]).reshape(len(rows), -1)
                found.setdefault((len(rows), rows[0]), matrix.T if transposed else matrix)
    return list(found.values())


def _ordinary(text: str) -> str:
    text = _VARIANT.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return text.translate(str.maketrans("−–⁄。", "--/."))


def _as_decimal(fraction: re.Match[str]) -> str:
    with suppress(InputError):
        return repr(read_number(fraction[0]))
    return fraction[0]
