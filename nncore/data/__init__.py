"""Data to learn from: generated shapes, the course's digits, and tables from people's own files.

A file is read by source, then text (and bulk), workbook or matlab, into a grid; header and body find the table in it,
and numerals and columns give it types. A table becomes a dataset through target, split, roles and encoding.
"""

from typing import TYPE_CHECKING

from nncore.lazy import on_first_use

if TYPE_CHECKING:
    from nncore.data.dataset import Dataset
    from nncore.data.table import Table, read_table
else:
    __getattr__ = on_first_use(__name__, Dataset="dataset", Table="table", read_table="table")

__all__ = ["Dataset", "Table", "read_table"]
