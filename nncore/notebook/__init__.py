"""The library in a notebook: the player in a cell, and summaries of its results."""
