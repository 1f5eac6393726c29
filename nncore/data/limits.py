"""How much data is accepted. Each limit is checked before the work or memory that it bounds is spent."""

from nncore.messages import InputError

MAX_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 400 * 2**20
MAX_CELLS = 60_000_000
MAX_COLUMNS = 20_000
MAX_INPUTS = 5_000
MAX_CLASSES = 200


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("The file is larger than the limit of {limit} MB.", limit=MAX_BYTES // 2**20)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError("The file unpacks to more than the limit of {limit} MB.", limit=MAX_UNPACKED_BYTES // 2**20)


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError("The table has {count:,} columns; the limit is {limit:,}.", count=columns, limit=MAX_COLUMNS)
    if rows * columns > MAX_CELLS:
        raise InputError("The table has more than the limit of {limit:,} cells.", limit=MAX_CELLS)


def check_inputs(rows: int, inputs: int) -> None:
    if inputs > MAX_INPUTS:
        raise InputError(
            "The columns make {count:,} inputs; the limit is {limit:,}. Leave some out.", count=inputs, limit=MAX_INPUTS
        )
    if rows * inputs > MAX_CELLS:
        raise InputError(
            "{rows:,} rows of {inputs:,} inputs are more than the limit of {limit:,} cells. Leave some columns out.",
            rows=rows,
            inputs=inputs,
            limit=MAX_CELLS,
        )
