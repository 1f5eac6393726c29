"""Results so far: a job offers them, and a page or another job follows them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import streamlit as st

from ui.jobs.job import Job, current, result_of

PREVIEW_SECONDS = 0.25  # of a job's own time, so that a busy server has no more previews to send than an idle one
STALLED = 1.5  # seconds. Between previews that come faster, a progress bar would only blink


def offer(preview: object) -> None:
    if job := current():
        job.offer(preview)


def offering() -> Callable[[Callable[[], object]], None]:
    """For a job's slow loop: a function to call often, with a way to make a preview. It offers one when one is due."""
    job, due = current(), PREVIEW_SECONDS

    def meanwhile(preview: Callable[[], object]) -> None:
        nonlocal due
        if job and job.seconds() > due:
            job.offer(preview())
            due = job.seconds() + 2 * PREVIEW_SECONDS

    return meanwhile


def follow[T](found: T | Job[T], show: Callable[[Any], object], label: str) -> T:
    """For a page: the result of `start`. Until there is one, it shows the latest preview and reruns for the next."""
    if isinstance(found, Job) and not found.wait(label, until=lambda: found.preview is not None):
        show(preview := found.preview)
        if found.wait(label, until=lambda: found.preview is not preview, delay=STALLED):
            found.result()  # an error is not cached, so a rerun would only begin again
        st.rerun()
    return result_of(found)


def side_by_side[T](parts: Sequence[T | Job[T]]) -> Iterator[list[T]]:
    """For a job that has started others: their previews or results, each time that all have moved on, until all end."""
    job, seen = current(), dict.fromkeys(part for part in parts if isinstance(part, Job))
    assert job

    def has_moved_on(part: Job[T]) -> bool:
        job.share = sum(1 if each.done.is_set() else each.share or 0 for each in seen) / len(seen)
        return part.preview is not seen[part]

    def wait_for_all() -> None:
        for part in seen:
            part.wait(until=partial(has_moved_on, part))

    while not all(part.done.is_set() for part in seen):
        job.stand_aside(wait_for_all)
        seen = {part: part.preview for part in seen}
        if not all(part.done.is_set() for part in seen):
            yield [
                part.preview if isinstance(part, Job) and not part.done.is_set() else result_of(part) for part in parts
            ]
