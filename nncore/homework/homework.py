"""`nn.set_homework`, and all that can be made of what it gives."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import pandas as pd

from nncore.data.reading.files import FileLike
from nncore.data.spelling import key
from nncore.exports import to_csv
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.text import _
from nncore.homework import lms
from nncore.homework.answers import read_answers
from nncore.homework.marks import Marks, marked
from nncore.homework.roster import MOST_STUDENTS, Student, checked, read_roster
from nncore.messages import InputError
from nncore.practice.exercises import HOMEWORK, drawn, exercises, fair_draw, topics_for
from nncore.practice.variants import Form
from nncore.problems.draft import Draft
from nncore.problems.typed import TypedProblem
from nncore.scenes.practice import sheets
from nncore.scenes.practice.sheets import Sheet
from nncore.solutions.solution import Solution
from nncore.translation import Locale, known_language, using
from nncore.validation import choice, layout

POOL = 20  # variants from which a learning platform picks


@dataclass(frozen=True)
class Homework:
    title: str
    form: Form
    questions: tuple[str, ...]
    notation: str
    language: str
    secret: str = field(repr=False)
    students: tuple[Student, ...] = field(default=(), repr=False)

    def with_students(
        self, roster: str | Iterable[str], progress: Callable[[float], object] = lambda share: None
    ) -> Self:
        """The same homework for these too. Those who have a variant keep it."""
        known = {key(each.identifier) for each in self.students}
        new, students = [each for each in read_roster(roster) if key(each.identifier) not in known], [*self.students]
        if len(new) + len(students) > MOST_STUDENTS:
            raise InputError("A homework can have up to {most:,} students.", most=MOST_STUDENTS)
        with self.writing():
            for at, student in enumerate(new):
                students.append(student._replace(draw=fair_draw(self.form, self.questions, self._key(student))))
                progress(at / len(new))
        return replace(self, students=tuple(checked(students)))

    def writing(self) -> Any:
        """Its language and its notation."""
        return using(Locale(self.language, replace(NOTATIONS[self.notation], sizes=self.form.sizes)))

    def sheet(self, student: Student) -> Sheet:
        variant = drawn(self.form, self._key(student), student.draw)
        with self.writing():
            return Sheet(student.label, variant, exercises(variant, self.questions))

    def spare_sheet(self, name: str, questions: Sequence[str] = ()) -> Sheet:
        """One that is no student's."""
        topics, seed = tuple(questions or self.questions), f"{self.secret}\nspare\n{name}"
        with self.writing():
            variant = drawn(self.form, seed, fair_draw(self.form, topics, seed))
            return Sheet(name, variant, exercises(variant, topics))

    def sheets(self) -> str:
        """HTML to print, with a page for each student."""
        with self.writing():
            return sheets.exercises(self.title, map(self.sheet, self.students))

    def sheets_zip(self) -> bytes:
        """A file for each student."""
        with self.writing():
            return sheets.zipped(
                (each.identifier, sheets.exercises(self.title, [self.sheet(each)])) for each in self.students
            )

    def key(self) -> str:
        """HTML, with every answer worked."""
        with self.writing():
            return sheets.answer_key(map(self.sheet, self.students))

    def key_csv(self) -> bytes:
        def answers(student: Student) -> list[str]:
            return [each.solution.replace("−", "-") for each in self.sheet(student).exercises.values()]

        return self._table(answers)

    def answer_form(self) -> bytes:
        """CSV with a row for each student, to be filled in."""
        return self._table(lambda student: [""] * len(self.questions))

    def moodle(self) -> str:
        """Moodle XML: a category of variants, each one cloze question."""
        with self.writing():
            return lms.moodle(self.title, [self.spare_sheet(str(at + 1)) for at in range(POOL)])

    def qti(self) -> bytes:
        """A quiz for Canvas, with a group of variants for each question."""
        pools = [[self.spare_sheet(f"{name} {at}", [name]) for at in range(POOL)] for name in self.questions]
        with self.writing():
            return lms.qti(self.title, pools)

    def mark(self, answers: FileLike, progress: Callable[[float], object] = lambda share: None) -> Marks:
        """A table with a row for each hand-in."""
        handed = read_answers(answers, self.students, self.questions)
        with self.writing():
            return marked(self.title, self.students, self.sheet, handed, self.spare_sheet("lecture"), progress)

    def _key(self, student: Student) -> str:
        return f"{self.secret}\nstudent\n{student.identifier}"

    def _table(self, cells: Callable[[Student], list[str]]) -> bytes:
        heads = ["id", "name", *(f"Q{number}" for number in range(1, len(self.questions) + 1))]
        return to_csv(
            pd.DataFrame([[each.identifier, each.name, *cells(each)] for each in self.students], columns=heads)
        )


def set_homework(
    students: str | Iterable[str],
    questions: Iterable[str] = HOMEWORK,
    *,
    title: str = "",
    problem: Solution | TypedProblem | str | None = None,
    notation: str = "theta",
    language: str = "en",
    progress: Callable[[float], object] = lambda share: None,
    **form: Any,
) -> Homework:
    """A variant for each student, drawn from a new secret.

    problem  One to stay near: from `worked_solution`, or the `net` of the editor's link.
    form     Or else `sizes`, `activation`, `cost`, `bias`, `convention`, `examples` and `penalty`; and `decimals`.
    """
    if problem is None:
        listed = {name: tuple(value) for name, value in form.items() if isinstance(value, list)}
        form |= listed | {"sizes": layout(form.get("sizes", Form.sizes))}
        chosen = Form(**form)
    else:
        typed = problem.problem if isinstance(problem, Solution) else problem
        chosen = Form.near(Draft.from_link(typed).problem() if isinstance(typed, str) else typed, **form)
    return new_homework(
        students,
        chosen,
        questions,
        title,
        Locale(known_language(language), choice(NOTATIONS, notation, "notation")),
        progress,
    )


def new_homework(
    students: str | Iterable[str],
    form: Form,
    questions: Iterable[str],
    title: str,
    written_in: Locale,
    progress: Callable[[float], object],
) -> Homework:
    with using(written_in):
        title = " ".join(title.split())[:100] or _("Backpropagation by hand")
    empty = Homework(
        title, form, topics_for(form, questions), written_in.notation.name, written_in.language, secrets.token_hex(16)
    )
    return empty.with_students(students, progress)
