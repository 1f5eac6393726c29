"""Data to learn from: generated shapes, the course's digits, and tables from people's own files.

A file is read by source, then text, workbook or matlab, into a grid; header and body find the table in it,
and numerals and columns give it types. A table becomes a dataset through target, split, roles and encoding.
"""

from nncore.data.dataset import Dataset
from nncore.data.table import Table, read_table

__all__ = ["Dataset", "Table", "read_table"]
