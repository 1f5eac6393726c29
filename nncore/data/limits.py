"""How much data is accepted. Each limit is checked before the work or memory that it bounds is spent."""

from nncore.messages import InputError

MAX_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 400 * 2**20
MAX_CELLS = 60_000_000
MAX_ROWS = 10_000_000
MAX_COLUMNS = 20_000
LONGEST_LINE = 4_000_000  # characters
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
    if rows > MAX_ROWS:
        raise InputError("The table has more than the limit of {limit:,} rows.", limit=MAX_ROWS)
    check_cells(rows * columns)


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError("The table has more than the limit of {limit:,} cells.", limit=MAX_CELLS)


def check_lines(text: str) -> None:
    start = 0
    while start + LONGEST_LINE < len(text):
        end = text.rfind("\n", start, start + LONGEST_LINE + 1)
        if end < 0:
            raise InputError(
                "Line {line} is longer than the limit of {limit:,} characters. A table has one row on each line.",
                line=text.count("\n", 0, start) + 1,
                limit=LONGEST_LINE,
            )
        start = end + 1


def check_outputs(rows: int, outputs: int) -> None:
    if rows * outputs > MAX_CELLS:
        raise InputError(
            "{rows:,} rows of {outputs:,} classes or targets are more than the limit of {limit:,} cells. "
            "Use at most {most:,} rows.",
            rows=rows,
            outputs=outputs,
            limit=MAX_CELLS,
            most=MAX_CELLS // outputs,
        )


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
