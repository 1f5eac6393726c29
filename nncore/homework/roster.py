"""A class list, and the ways in which a student may write who they are."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from nncore.data.spelling import key
from nncore.messages import InputError

MOST_STUDENTS, LONGEST = 1000, 120
HEADING = re.compile(
    r"(?:(?:student|first|last|full|family|given|user|sis|e-?)[ _-]?)*"
    r"(?:id(?: ?number)?|(?:sur)?name|number|no\.?|student|mail(?: address)?)|学号|學號|姓名",
    re.IGNORECASE,
)


class Student(NamedTuple):
    identifier: str
    name: str = ""
    draw: int = 0  # which of the variants that the secret gives them is theirs

    @property
    def label(self) -> str:
        return f"{self.identifier} {self.name}".strip()


def read_roster(given: str | Iterable[str]) -> list[Student]:
    """A line for each. Of several cells, one may be the identifier, and the others are then the name."""
    lines = given.splitlines() if isinstance(given, str) else map(str, given)
    rows = [cells for cells in map(_cells, lines) if any(cells)]
    heads = [at for at, row in enumerate(rows[:5]) if _is_header(row)]
    rows = rows[heads[-1] + 1 :] if heads else rows
    if not 1 <= len(rows) <= MOST_STUDENTS or max(len("".join(row)) for row in rows) > LONGEST:
        raise InputError(
            "Give 1 to {most:,} students, on lines of up to {longest} characters.", most=MOST_STUDENTS, longest=LONGEST
        )
    column = _identifiers(rows)
    students = [
        Student(_joined(row)) if column is None else Student(row[column], _joined([*row[:column], *row[column + 1 :]]))
        for row in rows
    ]
    return checked(students)


def checked(students: list[Student]) -> list[Student]:
    if twice := [name for name, count in Counter(key(each.identifier) for each in students).items() if count > 1]:
        raise InputError("“{identifier}” is on the list more than once.", identifier=twice[0])
    return students


def spellings(text: str) -> list[str]:
    """The most exact first. A spreadsheet drops leading zeros, and a form may add a mail domain."""
    whole = " ".join(key(text).replace(",", " ").split())
    before_at = whole.partition("@")[0]
    return [each for each in (whole, before_at, before_at.lstrip("0"), " ".join(sorted(whole.split()))) if each]


def directory(students: Sequence[Student]) -> dict[str, Student]:
    """Each student by every spelling that is theirs alone."""
    claims: dict[str, set[Student]] = {}
    for student in students:
        for spelling in (*spellings(student.identifier), *spellings(student.name), *spellings(student.label)):
            claims.setdefault(spelling, set()).add(student)
    unique = {spelling: each.pop() for spelling, each in claims.items() if len(each) == 1}
    return unique | {spellings(each.identifier)[0]: each for each in students if spellings(each.identifier)}


def _cells(line: str) -> list[str]:
    """A typed list may mix its separators."""
    commas = re.sub("[\t;，\r\n]", ",", line[: csv.field_size_limit()].strip(" \ufeff"))
    return [" ".join(cell.replace(",", " ").split()) for cell in next(csv.reader([commas], skipinitialspace=True))]


def _identifiers(rows: Sequence[list[str]]) -> int | None:
    """The first of the columns with the most cells that hold a digit or an @, if more than half of its cells do."""
    marks = [[bool(re.search(r"[\d@]", cell)) for cell in row] for row in rows]
    counts = [sum(column) for column in zip_longest(*marks, fillvalue=False)]
    if 2 * max(counts) <= len(rows):
        return None
    column = counts.index(max(counts))
    width = min(len(mark) for mark in marks if any(mark[column : column + 1]))
    for row in rows:
        if len(row) < width or not row[column]:
            raise InputError("“{student}” has no identifier, but most of the others do.", student=_joined(row))
    return column


def _is_header(row: list[str]) -> bool:
    """One known heading among other words may be a student's name."""
    known = [bool(HEADING.fullmatch(cell)) for cell in row if cell]
    return all(known) or sum(known) > 1


def _joined(cells: Sequence[str]) -> str:
    return " ".join(filter(None, cells))
