"""What the server does once, as its first visitor arrives, so that later pages come sooner."""

import gc
import threading
from functools import cache
from importlib import import_module

from ui import jobs
from ui.settings import data_choice

LIBRARIES = (
    "scipy.optimize",
    "pandas",
    "nncore.data.preparing.dataset",
    "chardet",
    "clevercsv",
    "plotly.graph_objects",
)


@cache
def warm_up() -> None:
    """Soon after the first page is out, loads the libraries and digits that later pages would otherwise wait for."""

    gc.set_threshold(50_000)  # by default, a busy server looks for cycles far more often than it needs to

    def load() -> None:
        _load_libraries()
        data_choice.all_digits()

    timer = threading.Timer(1.0, load)
    timer.daemon = True
    timer.start()


@jobs.shared
def await_libraries() -> None:
    """For a page that needs them all, and is opened before they are there: the visitor sees a progress bar."""
    _load_libraries()


def _load_libraries() -> None:
    for done, name in enumerate(LIBRARIES, start=1):
        import_module(name)
        jobs.tick(done / len(LIBRARIES))
