"""Data to learn from: generated shapes, the course's digits, and tables from people's own files.

`formats` finds a file's cells; header and body find the table among them; numerals, columns and values give it types.
A table becomes a dataset through guess, targets, copies, split, features and leaks. A model's recipe reads new_rows.
"""

from typing import TYPE_CHECKING

from nncore.lazy import on_first_use

if TYPE_CHECKING:
    from nncore.data.dataset import Dataset
    from nncore.data.table import Table, read_table
else:
    __getattr__ = on_first_use(__name__, Dataset="dataset", Table="table", read_table="table")

__all__ = ["Dataset", "Table", "read_table"]
