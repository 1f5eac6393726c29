"""All real computing goes through here, so that a class can share one laptop."""

from ui.jobs.cache import cached, forget, keep, recall, shared, start, start_shared, weigh
from ui.jobs.job import Abandoned, Job, background, is_busy, place_progress_bar, result_of, run, tick
from ui.jobs.page_turns import drawing, waiting
from ui.jobs.previews import follow, offer, offering, side_by_side

__all__ = [
    "Abandoned",
    "Job",
    "background",
    "cached",
    "drawing",
    "follow",
    "forget",
    "is_busy",
    "keep",
    "offer",
    "offering",
    "place_progress_bar",
    "recall",
    "result_of",
    "run",
    "shared",
    "side_by_side",
    "start",
    "start_shared",
    "tick",
    "waiting",
    "weigh",
]
