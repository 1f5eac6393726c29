"""Taking results away: predictions for a spreadsheet, weights for Octave, and a script that needs only NumPy."""

import codecs
import inspect
import io
import pprint
import re
import struct
from typing import Any

import pandas as pd
import pyarrow as pa
from pandas.api.types import is_numeric_dtype
from pyarrow.csv import write_csv

from nncore.data.columns import GAPS, GAPS_AMONG_NUMBERS
from nncore.data.encoding import FARTHEST
from nncore.data.words import key
from nncore.model import Model
from nncore.saving import describe

SCRIPT = '''"""A model from Backprop Lab. It needs only NumPy.

    python model.py rows.csv

prints a prediction for each row of a comma-separated UTF-8 file with a header. Or import it, and call predict.
"""

import csv
import re
import sys
import unicodedata

import numpy as np

G = {{"sigmoid": lambda z: (1 + np.tanh(z / 2)) / 2, "tanh": np.tanh, "relu": lambda z: z.clip(0), "linear": np.array}}
GAPS = {gaps}


{helpers}

def encode(cell, column):
    """Numbers are standardised, with the median for a gap. Labels are one-hot."""
    if "labels" in column:
        return [cell is not None and key(cell) == key(label) for label in column["labels"]]
    x = np.nan if cell is None or str(cell).strip() in GAPS else float(cell)
    z = ((x if np.isfinite(x) else column["median"]) - column["mean"]) / column["spread"]
    return [min(max(z, -{farthest}), {farthest})]


def predict(rows):
    """An answer for each row: a dictionary from column names to cells."""
    a = np.array([[x for c in MODEL["inputs"] for x in encode(row[c["column"]], c)] for row in rows], float)
    for theta in map(np.array, MODEL["thetas"]):
        z = theta[:, 0] + a @ theta[:, 1:].T
        a = G[MODEL["activation"]](z)
    output = MODEL["output"]
    if "labels" not in output:
        return (z[:, 0] * output["spread"] + output["mean"]).tolist()
    return [output["labels"][k] for k in (z.argmax(axis=1) if z.shape[1] > 1 else (z[:, 0] > 0).astype(int))]


MODEL = {model}

if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8", newline="")
    with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
        rows = [{{str(name).strip(): cell for name, cell in row.items()}} for row in csv.DictReader(file)]
    csv.writer(sys.stdout).writerows([inert(answer)] for answer in predict(rows))
'''


def inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front. Numbers stay as they are."""
    risky = isinstance(cell, str) and re.match(r"[\t\r]|\s*[-+=@＝＋－＠]", cell)
    return f"'{cell}" if risky and not re.fullmatch(r"[-+]?[\d.,]*%?", str(cell)) else cell


def to_csv(frame: pd.DataFrame) -> bytes:
    """CSV that Excel opens as UTF-8, and in which no text can run as a formula."""

    def safe(column: pd.Series) -> pa.Array:
        if is_numeric_dtype(column):
            return pa.array(column)
        codes, words = pd.factorize(column.astype("str"))
        return pa.array(map(inert, words.tolist()), pa.string()).take(pa.array(codes, mask=codes < 0))

    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    write_csv(pa.table([safe(column) for _, column in frame.items()], [inert(str(name)) for name in frame]), file)
    return file.getvalue()


def to_mat(model: Model) -> bytes:
    """Theta1, Theta2, … as the course has them, with mu and sigma: the network's input is (x − mu) ./ sigma."""
    from scipy.io import savemat

    recipe = model.recipe
    variables: dict[str, Any] = {f"Theta{l}": theta for l, theta in enumerate(model.network.thetas, start=1)}
    for name, field, unscaled in [("mu", "mean", 0.0), ("sigma", "spread", 1.0)]:
        variables[name] = [getattr(encoder, field, unscaled) for encoder in recipe.inputs for _ in encoder.names]
        variables[f"y_{name}"] = getattr(recipe.output, field, unscaled)
    file: Any = io.BytesIO()
    savemat(file, variables | {"activation": model.network.activation, "cost": model.network.cost})
    return file.getvalue() + _cell_of_texts("inputs", recipe.input_names) + _cell_of_texts("classes", recipe.classes)


def _cell_of_texts(name: str, texts: list[str]) -> bytes:
    """A variable of a .mat file, in UTF-16 as MATLAB writes it. SciPy would write UTF-8, which Octave cuts short."""
    int8, int32, uint32, matrix, utf16, cell, char = 1, 5, 6, 14, 17, 1, 4  # the format's numbers for them

    def element(kind: int, body: bytes) -> bytes:
        return struct.pack("=II", kind, len(body)) + body + bytes(-len(body) % 8)

    def row(kind: int, name: str, length: int, content: bytes) -> bytes:
        head = element(uint32, struct.pack("=II", kind, 0)) + element(int32, struct.pack("=ii", 1, length))
        return element(matrix, head + element(int8, name.encode()) + content)

    # Readers disagree on the length of a character beyond 16 bits, such as an emoji, so it is spelled out.
    texts = ["".join(c if ord(c) < 2**16 else f"U+{ord(c):X}" for c in text) for text in texts]
    cells = [row(char, "", len(text), element(utf16, text.encode("utf-16")[2:])) for text in texts]
    return row(cell, name, len(cells), b"".join(cells))


def to_script(model: Model) -> str:
    """Python source. The user's names are in it only as string literals."""
    described = describe(model)
    parts = [f"    {name!r}: {described[name]!r},\n" for name in ("inputs", "output", "activation", "thetas")]
    return SCRIPT.format(
        gaps=pprint.pformat(GAPS + GAPS_AMONG_NUMBERS, width=110, compact=True),
        helpers="\n\n".join(map(inspect.getsource, (key, inert))),
        farthest=FARTHEST,
        model="{\n" + "".join(parts) + "}",
    )
