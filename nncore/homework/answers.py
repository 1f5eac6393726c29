"""The students' answers, from a table as a form or a spreadsheet gives it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nncore.data.lists import listed
from nncore.data.reading.files import FileLike, load
from nncore.data.reading.table import read_table
from nncore.data.spelling import key
from nncore.homework.roster import Student, directory, spellings
from nncore.messages import InputError, Message

LARGEST = 5_000_000  # bytes
MOST_ROWS = 5_000
NUMBERED = re.compile(
    r"(?:(?:q|question|answer|response|exercise|problem|no|第|题|題|问题|問題)[ ._#]*|#)?(\d{1,2})(?![\d/]|[.,]\d|-\d)"
)


class HandIn(NamedTuple):
    line: int
    identifier: str  # as it was written
    student: Student | None
    answers: dict[str, str]  # by topic


class Handed(NamedTuple):
    rows: list[HandIn]
    notes: list[Message]


def read_answers(source: FileLike, students: Sequence[Student], topics: Sequence[str]) -> Handed:
    if len(data := load(source)) > LARGEST:
        raise InputError("The file is larger than the limit of {limit} MB.", limit=LARGEST // 10**6)
    table = read_table(data, header=True)
    if len(table.frame) > MOST_ROWS:
        raise InputError("A table of answers can have up to {most:,} rows.", most=MOST_ROWS)
    frame = table.as_given().fillna("")
    cells = {str(name): [str(cell).strip() for cell in frame[name].tolist()] for name in frame}
    columns, known = _question_columns(list(cells), topics), directory(students)

    def who(text: str) -> Student | None:
        return next((known[each] for each in spellings(text) if each in known), None)

    others = {name: list(map(who, texts)) for name, texts in cells.items() if name not in columns.values()}
    naming = max(
        others, key=lambda name: (len(set(others[name]) - {None}), _are_identifiers(cells[name], students)), default=""
    )
    if not any(others.get(naming, ())):
        raise InputError(
            "No column holds the identifiers of this class. The columns are: {columns}.", columns=listed(cells)
        )
    rows = [
        HandIn(
            int(line),
            cells[naming][at],
            others[naming][at],
            {topic: cells[name][at] for topic, name in columns.items()},
        )
        for at, line in enumerate(frame.index)
        if any(texts[at] for texts in cells.values())
    ]
    notes = [note for note in table.file_notes if note.template.startswith("Skipped titles")]
    if missing := [f"Q{number}" for number, topic in enumerate(topics, start=1) if topic not in columns]:
        notes.append(
            Message("No column was found for {questions}, so those count as blank.", questions=listed(missing))
        )
    if unused := [name for name in others if name != naming]:
        notes.append(
            Message("Students were recognised by “{column}”. Not used: {others}.", column=naming, others=listed(unused))
        )
    return Handed(rows, notes)


def _are_identifiers(texts: Sequence[str], students: Sequence[Student]) -> int:
    return len({*map(key, texts)} & {key(each.identifier) for each in students})


def _question_columns(names: Sequence[str], topics: Sequence[str]) -> dict[str, str]:
    """Each topic's column: the one whose name starts with its number, or is its own name."""
    found: dict[str, str] = {}
    for name in names:
        number = int(match[1]) if (match := NUMBERED.match(key(name))) else 0
        topic = topics[number - 1] if 1 <= number <= len(topics) else key(name)
        if topic in found:
            raise InputError(
                "Both “{first}” and “{second}” look like the same question. Rename one.",
                first=found[topic],
                second=name,
            )
        if topic in topics:
            found[topic] = name
    if not found:
        raise InputError(
            "Name the questions' columns Q1, Q2, and so on. The columns are: {columns}.", columns=listed(names)
        )
    return found
