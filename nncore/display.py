"""How the library's results show themselves in a notebook."""

from importlib import import_module


class Summarised:
    def _repr_html_(self) -> str:
        """Written by `notebook.summaries`, which needs all the lecture, and so cannot be imported by it."""
        return import_module("nncore.notebook.summaries").summary(self)
