"""A class's marks, and what they say of the class."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode

import pandas as pd

from nncore.data.lists import listed
from nncore.exports import to_csv
from nncore.formulas.text import _
from nncore.homework.answers import Handed, HandIn
from nncore.homework.roster import Student
from nncore.messages import Message
from nncore.practice.marking import Exercise, Feedback
from nncore.problems.draft import Draft
from nncore.problems.typed import TypedProblem
from nncore.scenes.practice import sheets
from nncore.scenes.practice.sheets import Sheet
from nncore.translation import Locale, locale, using

CREDITED = ("right", "follow-through")


class Script(NamedTuple):
    """One student's marked work."""

    student: Student
    sheet: Sheet
    hand_in: HandIn | None
    feedback: dict[str, Feedback]

    @property
    def score(self) -> int:
        return sum(each.outcome in CREDITED for each in self.feedback.values())


class Tally(NamedTuple):
    """One question, over those who handed in."""

    topic: str
    outcomes: Counter[str]
    slips: Counter[str]
    causes: dict[str, Message]
    link: str  # to its step in the app, on numbers that are no student's

    @property
    def mistaken(self) -> int:
        return self.outcomes["slip"] + self.outcomes["wrong"]


@dataclass(frozen=True)
class Marks:
    title: str
    scripts: list[Script] = field(repr=False)
    uncounted: list[HandIn] = field(repr=False)  # with an unknown identifier, or followed by a later one
    notes: list[Message]
    tallies: list[Tally] = field(repr=False)
    written_in: Locale = field(repr=False)

    @property
    def scores(self) -> dict[str, int | None]:
        """By identifier. None for those who handed nothing in."""
        return {each.student.identifier: each.score if each.hand_in else None for each in self.scripts}

    @property
    def hardest(self) -> Tally:
        return max(self.tallies, key=lambda each: each.mistaken)

    def frame(self) -> pd.DataFrame:
        """A row for each student, and then one for each hand-in that does not count."""
        with using(self.written_in):
            return pd.DataFrame(self._rows()).astype({"score": "Int64", "line": "Int64"})

    def csv(self) -> bytes:
        return to_csv(self.frame())

    def feedback(self) -> str:
        """HTML to print, with a page for each student who handed in."""
        with using(self.written_in):
            return sheets.document(self.title, [page for _identifier, page in self._pages()])

    def feedback_zip(self) -> bytes:
        with using(self.written_in):
            return sheets.zipped(
                (identifier, sheets.document(self.title, [page])) for identifier, page in self._pages()
            )

    def _pages(self) -> Iterator[tuple[str, sheets.Page]]:
        for each in self.scripts:
            if each.hand_in:
                yield (
                    each.student.identifier,
                    sheets.feedback_page(each.sheet, each.hand_in.answers, each.feedback, each.score),
                )

    def _rows(self) -> Iterator[dict[str, object]]:
        topics = [each.topic for each in self.tallies]

        def row(
            student: Student, hand_in: HandIn | None, score: int | None, remark: str, feedback: Mapping[str, Feedback]
        ) -> dict[str, object]:
            cells: dict[str, object] = {
                "id": student.identifier,
                "name": student.name,
                "score": score,
                "out of": len(topics),
            }
            for number, topic in enumerate(topics, start=1):
                mark = feedback.get(topic)
                cells[f"Q{number}"] = (mark.slip or mark.outcome) if mark else ""
                cells[f"Q{number} answer"] = hand_in.answers.get(topic, "") if hand_in else ""
            return cells | {"line": hand_in and hand_in.line, "remark": remark}

        for each in self.scripts:
            if each.hand_in:
                yield row(each.student, each.hand_in, each.score, "", each.feedback)
            else:
                yield row(each.student, None, None, _("not handed in"), {})
        for hand_in in self.uncounted:
            remark = _("a later hand-in counts") if hand_in.student else _("not on the class list")
            yield row(Student(hand_in.identifier), hand_in, None, remark, {})


def marked(
    title: str,
    students: Sequence[Student],
    sheet_of: Callable[[Student], Sheet],
    handed: Handed,
    spare: Sheet,
    progress: Callable[[float], object],
) -> Marks:
    """Of two hand-ins, the one lower in the table counts."""
    last, scripts = {row.student: row for row in handed.rows if row.student}, []
    for at, student in enumerate(students):
        sheet, hand_in = sheet_of(student), last.get(student)
        scripts.append(Script(student, sheet, hand_in, mark_sheet(sheet.exercises, hand_in.answers) if hand_in else {}))
        progress(at / len(students))
    uncounted = [row for row in handed.rows if not row.student or last[row.student] is not row]
    tallies = [
        _tally(topic, [each.feedback[topic] for each in scripts if each.hand_in], spare) for topic in spare.exercises
    ]
    return Marks(title, scripts, uncounted, [*_notes(scripts, uncounted), *handed.notes], tallies, locale())


def mark_sheet(exercises: Mapping[str, Exercise], answers: Mapping[str, str]) -> dict[str, Feedback]:
    feedback: dict[str, Feedback] = {}
    numbers: dict[str, float] = {}
    for topic, exercise in exercises.items():
        wrong = [name for name in exercise.recalled if name in numbers and feedback[name].outcome != "right"]
        feedback[topic] = exercise.mark(answers.get(topic, ""), numbers, wrong)
        if isinstance(given := exercise.read(answers.get(topic, "")), float):
            numbers[topic] = given
    return feedback


def _notes(scripts: Sequence[Script], uncounted: Sequence[HandIn]) -> Iterator[Message]:
    if unknown := [f"{row.identifier or '–'} ({row.line})" for row in uncounted if not row.student]:
        yield Message("Not on the class list, and so not marked, with their lines: {names}.", names=listed(unknown))
    if twice := [*dict.fromkeys(row.student.identifier for row in uncounted if row.student)]:
        yield Message("Handed in more than once; the lowest row counts: {names}.", names=listed(twice))
    if absent := [each.student.identifier for each in scripts if not each.hand_in]:
        yield Message("Not handed in: {names}.", names=listed(absent))
    unread = [
        f"{each.student.identifier} Q{number}"
        for each in scripts
        for number, feedback in enumerate(each.feedback.values(), start=1)
        if feedback.outcome == "unreadable"
    ]
    if unread:
        yield Message("Could not be read, and need your eye: {names}.", names=listed(unread))


def _tally(topic: str, marks: Sequence[Feedback], spare: Sheet) -> Tally:
    variant, link = spare.variant, ""
    if step := spare.exercises[topic].step:
        typed = TypedProblem(variant.network, *variant.examples, variant.alpha, variant.lam)
        query = {"data": "typed", "net": Draft.of(typed).link(), "notation": locale().notation.name, "step": step}
        link = f"/backprop?{urlencode(query)}"
    slips = [each for each in marks if each.slip]
    causes = {each.slip: each.message for each in slips}
    return Tally(topic, Counter(each.outcome for each in marks), Counter(each.slip for each in slips), causes, link)
