"""Setting and marking homework for 300 students. Run it with `python -m benchmarks.homework`."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import nncore as nn
from benchmarks.timing import duration, print_table
from nncore.practice.exercises import HOMEWORK, TOPICS

CLASS = [f"s{number}" for number in range(300)]
KINDS: dict[str, dict[str, Any]] = {
    "The default: 9 questions, 2-2-1": {"questions": HOMEWORK},
    "All 19, 3-4-3-3 with ReLU": {"questions": TOPICS, "sizes": [3, 4, 3, 3], "activation": "relu", "cost": "softmax"},
}


def timed(times: list[str], work: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    start, result = time.perf_counter(), work(*arguments, **options)
    times.append(duration(time.perf_counter() - start))
    return result


def rows() -> Iterator[list[str]]:
    for name, options in KINDS.items():
        times = [name]
        homework = timed(times, nn.set_homework, CLASS, **options)
        for make in (homework.sheets, homework.key, homework.moodle, homework.qti):
            timed(times, make)
        timed(times, timed(times, homework.mark, homework.key_csv()).feedback)
        yield times


def main() -> None:
    print_table("Homework for 300", ["", "Set", "Sheets", "Key", "Moodle", "Canvas", "Mark", "Feedback"], rows())


if __name__ == "__main__":
    main()
