"""A homework as one small JSON file. It holds the secret, from which the numbers are drawn again."""

import json
from dataclasses import asdict
from typing import Any

from nncore.conventions import Convention
from nncore.data.reading.files import FileLike, load
from nncore.formulas.notation import NOTATIONS
from nncore.homework.homework import Homework
from nncore.homework.roster import MOST_STUDENTS, Student, checked
from nncore.messages import InputError
from nncore.practice.exercises import topics_for
from nncore.practice.variants import Form, Start
from nncore.translation import closest
from nncore.validation import choice

FORMAT, VERSION = "backprop-lab-homework", 1
LARGEST = 1_000_000  # bytes


def save_homework(homework: Homework) -> bytes:
    return json.dumps({"format": FORMAT, "version": VERSION} | asdict(homework), ensure_ascii=False).encode()


def load_homework(source: FileLike) -> Homework:
    data = load(source)
    try:
        saved = json.loads(data) if len(data) <= LARGEST else None
    except ValueError, RecursionError:
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError("This is not a homework file of Backprop Lab, or it is cut short.")
    if saved.get("version") != VERSION:
        raise InputError("This homework file is from a later release. Update Backprop Lab to open it.")
    try:
        return _homework(saved)
    except KeyError, TypeError, ValueError, IndexError, OverflowError:
        raise InputError("This homework file is damaged.") from None


def _homework(saved: dict[str, Any]) -> Homework:
    fields = {name: _frozen(value) for name, value in dict(saved["form"]).items()}
    fields["convention"], fields["start"] = (
        Convention(**fields["convention"]),
        fields["start"] and Start(*fields["start"]),
    )
    form = Form(**fields)
    students = checked([Student(str(identifier), str(name), int(draw)) for identifier, name, draw in saved["students"]])
    if not 1 <= len(students) <= MOST_STUDENTS:
        raise ValueError(len(students))
    homework = Homework(
        str(saved["title"]),
        form,
        topics_for(form, saved["questions"]),
        choice(NOTATIONS, saved["notation"], "notation").name,
        closest(str(saved["language"])) or "en",
        str(saved["secret"]),
        tuple(students),
    )
    homework.sheet(students[0])  # which fails if the form's parts do not fit one another
    return homework


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
