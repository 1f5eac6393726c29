"""All real computing goes through here, so that a class can share one laptop."""

from ui.jobs.cache import cached, forget, shared, start, weigh
from ui.jobs.job import Abandoned, Job, background, is_busy, offer, place_progress_bar, run, tick

__all__ = [
    "Abandoned",
    "Job",
    "background",
    "cached",
    "forget",
    "is_busy",
    "offer",
    "place_progress_bar",
    "run",
    "shared",
    "start",
    "tick",
    "weigh",
]
