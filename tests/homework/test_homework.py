"""Setting and marking homework from Python."""

import io
import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nncore as nn
from nncore.homework.class_picture import class_scene
from nncore.homework.roster import read_roster
from nncore.practice.exercises import HOMEWORK, TOPICS
from nncore.practice.marking import gap

DATA = Path(__file__).parents[1] / "data"
SAVED = nn.load_homework(DATA / "homework-v1.json")  # every question, for the three students below
CLASS = "007, Ann Lee\nb12@uni.example, Bo\n=1+1, <b>Cy</b>"


def table(content):
    return pd.read_csv(io.BytesIO(content), dtype=str, keep_default_na=False)


KEY = table(SAVED.key_csv())


@pytest.mark.parametrize("name", ["homework-v1", "homework-v1-typed"])
def test_a_saved_homework_gives_the_same_numbers_for_ever(name):
    homework = nn.load_homework(DATA / f"{name}.json")
    assert homework.key_csv() == (DATA / f"{name}-key.csv").read_bytes()
    assert nn.load_homework(nn.save_homework(homework)) == homework


@settings(max_examples=15)
@given(st.text("0123456789abcdef", min_size=4), st.sampled_from(["sigmoid", "tanh"]))
def test_each_variants_slips_give_different_answers(secret, activation):
    homework = replace(
        SAVED, secret=secret, students=(), form=replace(SAVED.form, activation=activation)
    ).with_students("s1\ns2")
    for student in homework.students:
        posed = homework.sheet(student).exercises
        assert {"derivative-missing", "derivative-formula-on-z"} <= {
            each.name for each in posed["hidden-delta"].telling_slips
        }
        assert {"penalty-missing", "not-averaged"} <= {each.name for each in posed["gradient"].telling_slips}
        for exercise in posed.values():
            values = [exercise.answer, *(each.value for each in exercise.telling_slips)]
            assert len(values) > 1
            assert all(
                gap(a, b) > exercise.tolerance(a) + exercise.tolerance(b)
                for at, a in enumerate(values)
                for b in values[:at]
            )


def test_the_secret_alone_decides_and_no_handout_holds_it_or_an_answer():
    one, other = (nn.set_homework(CLASS) for _ in range(2))
    assert (one.questions, one.key_csv() == other.key_csv()) == (HOMEWORK, False)
    assert len({str(SAVED.sheet(each).variant.network.thetas) for each in SAVED.students}) == 3
    for handout in (SAVED.sheets(), SAVED.moodle(), SAVED.answer_form().decode(), repr(SAVED)):
        assert SAVED.secret not in handout
    questions = SAVED.sheets().split("<article>")[1].partition("<ol")[2]
    posed = SAVED.sheet(SAVED.students[0]).exercises
    for name in ("a", "output", "output-delta", "hidden-delta", "sum", "gradient", "update"):
        assert f"{abs(posed[name].answer):.4f}" not in questions
    assert table(SAVED.with_students("new1\n007").key_csv()).iloc[:3].equals(KEY)


def test_a_typed_problem_is_varied_a_little():
    net = nn.Network([[[0.1, 0.5, -0.4], [0.2, 0.3, 0.8]], [[0.3, 0.7, -0.6]]], cost="squared-sigmoid")
    homework = nn.set_homework("a\nb", problem=nn.worked_solution(net, [[1, 0]], [[1]], learning_rate=0.9), decimals=4)
    for variant in (homework.sheet(each).variant for each in homework.students):
        assert 0.099 < abs(variant.network.to_vector() - net.to_vector()).max() < 0.301
        assert (variant.examples.X.tolist(), variant.alpha, variant.j) == ([[1, 0]], 0.9, 1)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Student ID\tName\ns1\tAnn\n\ns2\tBo", ("s1", "Ann")),
        ("Class of May\nname;id\nLee, Ann;101\nLee, Bo;102", ("101", "Lee Ann")),
        ("Lee, Ann\nLee, Bo", ("Lee Ann", "")),
        ("学号，姓名\n01，安\n02，博", ("01", "安")),
    ],
)
def test_class_lists(text, first):
    assert (read_roster(text)[0][:2], len(read_roster(text))) == (first, 2)


def spreadsheet(frame):
    file = io.BytesIO()
    frame.to_excel(file, index=False)
    return file.getvalue()


PLAIN = KEY.assign(id=["007", "b12@uni.example", "=1+1"])
FORMS = {
    "its own key": PLAIN.to_csv(index=False).encode(),
    "reordered": PLAIN.iloc[::-1, ::-1].to_csv(index=False).encode(),
    "decimal commas": PLAIN.apply(lambda each: each if each.name == "id" else each.str.replace(".", ","))
    .to_csv(index=False, sep=";")
    .encode("cp1252"),
    "a title": b"Week 5\n\n" + PLAIN.to_csv(index=False).encode(),
    "other identifiers": PLAIN.assign(id=["7", " B12", "=1+1"]).drop(columns="name").to_csv(index=False).encode(),
    "names alone": PLAIN.drop(columns="id").assign(name=["LEE, ann", "bo", "<b>Cy</b>"]).to_csv(index=False).encode(),
    "numbers as headers": PLAIN.rename(columns=lambda name: name.removeprefix("Q")).to_csv(index=False).encode(),
    "a form": PLAIN.rename(columns=lambda name: re.sub(r"Q(\d+)", r"\1. What is it?", name))
    .assign(Timestamp="1/2/2027 9:00")
    .to_csv(index=False)
    .encode(),
    "topics as headers": PLAIN.set_axis(["id", "name", *TOPICS], axis=1).to_csv(index=False).encode(),
    "a workbook": spreadsheet(PLAIN.assign(id=["007", "b12", "<b>Cy</b>"])),
}


@pytest.mark.parametrize("form", FORMS)
def test_answers_as_they_come(form):
    assert SAVED.mark(FORMS[form]).scores == {each.identifier: len(TOPICS) for each in SAVED.students}


def test_nothing_is_dropped_and_text_stays_text():
    second = PLAIN.iloc[:1].assign(Q1="=cmd|<script>", Q2="")
    handed = pd.concat([PLAIN.iloc[[0, 2]], second, PLAIN.iloc[:1].assign(id="x9", name="?")]).drop(columns="Q3")
    marks = SAVED.mark(handed.to_csv(index=False).encode())
    found, notes = table(marks.csv()), " ".join(map(str, marks.notes))
    assert found.id.tolist() == ["007", "b12@uni.example", "'=1+1", "007", "x9"]
    assert found.remark.tolist() == ["", "not handed in", "", "a later hand-in counts", "not on the class list"]
    assert found.loc[0, ["Q1", "Q1 answer", "Q2", "Q3"]].tolist() == ["unreadable", "'=cmd|<script>", "blank", "blank"]
    assert all(words in notes for words in ("x9 (5)", "lowest row counts: 007", "007 Q1", "found for Q3"))
    assert not re.search("<script>|<b>Cy", marks.feedback() + SAVED.sheets() + SAVED.key())
    assert zipfile.ZipFile(io.BytesIO(marks.feedback_zip())).namelist() == ["007.html", "_1_1.html"]
    assert "No answer was wrong" in class_scene(marks).panels[0].html


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: nn.set_homework("a1\nA1"), "more than once"),
        (lambda: nn.set_homework(""), "1 to 1,000"),
        (lambda: nn.set_homework("a", ["essay"]), "must be one of"),
        (lambda: nn.set_homework("a", sizes=[2, 1]), "hidden layer"),
        (lambda: nn.set_homework("a", ["bias-gradient"], bias="none"), "at least one"),
        (lambda: SAVED.mark(b"id,Q1\nzz,1\n"), "No column holds"),
        (lambda: SAVED.mark(b"id,first\n007,1\n"), "Q1, Q2"),
        (lambda: SAVED.mark(b"id,Q1,Question 1\n007,1,2\n"), "same question"),
        (lambda: nn.load_homework(b"{}"), "not a homework"),
        (lambda: nn.load_homework(nn.save_homework(SAVED).replace(b'"version": 1', b'"version": 2')), "later release"),
        (lambda: nn.load_homework(json.dumps(json.loads(nn.save_homework(SAVED)) | {"form": 3}).encode()), "damaged"),
    ],
)
def test_refusals(act, cause):
    with pytest.raises(nn.InputError, match=cause):
        act()


def test_moodle_takes_the_right_answers_and_names_the_slips():
    category, first, *others = ElementTree.fromstring(SAVED.moodle())
    assert (category.get("type"), first.get("type"), len(others)) == ("category", "cloze", 19)
    boxes = re.findall(r"\{\d:(NUMERICAL|MULTICHOICE_V):(.*?)(?<!\\)\}", first.findtext("questiontext/text"))
    posed = SAVED.spare_sheet("1").exercises
    assert len(boxes) == len(posed) + 1  # a shape has two
    for (_kind, box), exercise in zip(boxes[:14], posed.values(), strict=False):
        ranges = [re.fullmatch(r"(=|%0%)(-?[\d.]+):([\d.]+)(?:#(.+))?", each).groups() for each in box.split("~")]
        for value, wanted in [
            (exercise.answer, ("=", None)),
            *((each.value, ("%0%", str(each.cause))) for each in exercise.telling_slips),
        ]:
            assert (
                next(
                    (credit, said)
                    for credit, middle, reach, said in ranges
                    if abs(round(value, 3) - float(middle)) <= float(reach)
                )
                == wanted
            )
    assert all(box.count("~") == 2 and len(re.findall("(?:^|~)=", box)) == 1 for _kind, box in boxes[-3:])


def test_canvas_gets_a_group_for_each_question():
    archive = zipfile.ZipFile(io.BytesIO(replace(SAVED, title="![x](/etc/hostname) <i>").qti()))
    (name,) = (each for each in archive.namelist() if re.search(r"/text2qti_assessment_\w+\.xml", each))
    groups = ElementTree.fromstring(archive.read(name)).findall(".//{*}section/{*}section")
    assert (len(groups), len(archive.namelist())) == (len(TOPICS) - 3, 4)
    item, exercise = groups[0].find("{*}item"), SAVED.spare_sheet("a 0", ["a"]).exercises["a"]
    low, high = (float(item.findtext(f".//{{*}}{tag}")) for tag in ("vargte", "varlte"))
    assert low < round(exercise.answer, 3) < high < low + 0.005
    assert "bias was left out" in "".join(item.find("{*}itemfeedback").itertext())
