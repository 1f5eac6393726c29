"""Worked solutions: every printed number against `by_hand`, the published examples, and the documents."""

import re
import subprocess
from dataclasses import fields, replace
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nncore as nn
from nncore.formulas import tree
from nncore.formulas.arithmetic import calculate
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.numbers import value_of
from nncore.formulas.text import plain
from nncore.messages import Message
from nncore.problems.draft import Draft
from nncore.problems.gallery import GALLERY
from nncore.scenes.stepper.lesson import Shown
from nncore.scenes.stepper.lessons import backprop_scene
from nncore.solutions.outline import Heading, outline
from nncore.solutions.solution import Solution
from nncore.training.plan import Plan
from nncore.translation import Locale, using, writing
from tests.by_hand import G, H, exercises
from tests.programs import program

NO_NUMBERS = tree.DOTS, tree.Words("penalty")
notations = st.sampled_from(list(NOTATIONS))


def solve(exercise, notation="theta", decimals=4, **options):
    options |= {"update": exercise.update, "iterations": exercise.iterations, "input_slopes": True}
    examples = exercise.X, exercise.Y
    return nn.worked_solution(
        exercise.network(), *examples, exercise.lam, exercise.alpha, notation, decimals, **options
    )


def published(name, notation=None, language="en"):
    problem = Draft.from_link(GALLERY[name].link).problem()
    return Solution(problem, Locale(language, NOTATIONS[notation or GALLERY[name].notation]))


def split(formula, *signs):
    if isinstance(formula, tree.Operation) and formula.sign in signs:
        return [*split(formula.left, *signs), *split(formula.right, *signs)]
    return [formula]


def parts(formula):
    yield formula
    for field in fields(formula):
        if isinstance(inner := getattr(formula, field.name), tree.Formula):
            yield from parts(inner)


def is_rounded(text, truth):
    return abs(value_of(text) - truth) <= 0.5 * 10 ** -len(text.partition(".")[2]) + 1e-10 * max(1, abs(truth))


def truth(name, now, rows, e, sign):
    """What the quantity called `name` is, for example e or else for each of the `rows`."""
    l, index = getattr(name, "layer", None), getattr(name, "index", ())
    letter = name.name if isinstance(name, tree.Quantity) else plain(name)
    if isinstance(name, tree.Call):
        letter, l, index = "g′", name.argument.inner.layer, name.argument.inner.index
    if letter in ("Θ", "Δ", "D"):
        if letter == "Δ":
            matrix = sign * now.by_weight(lambda moved: sum(sum(moved.losses(row)) for row in rows))[l - 1]
        else:
            matrix = np.array((now.thetas if letter == "Θ" else now.D(rows))[l - 1])
        return matrix[:, 0] if index[:1] == (tree.Letter(""),) else matrix[index[0] - 1, index[1]] if index else matrix
    whole = {"J": now.J(rows), "penalty": now.penalty(), "α": now.alpha, "λ": now.lam}
    whole |= dict.fromkeys(["mean cost", "total cost", "example's cost"], now.mean_cost(rows))
    if letter in whole:
        return whole[letter].real
    if letter in ("x", "y"):
        return (now.X if letter == "x" else now.Y)[(name.example or 1) - 1]

    def of(e):
        z, a = now.forward(e)
        if letter == "cost":
            return now.losses(e) if index else [sum(now.losses(e))]
        if letter == "g′":
            return [G[now.functions[l - 2]](each + H * 1j).imag / H for each in z[l]]
        if letter in ("δ", "∂a"):
            return [sign * now.slope(e, "z" if letter == "δ" else "a", l, i + 1) for i in range(len(a[l]))]
        return {"z": z, "a": a}[letter][l]

    return np.real(of(e)[index[0] - 1] if index else np.transpose([of(row) for row in (rows if e is None else [e])]))


def check_line(line, right, decimals):
    _name, *middle, shown = split(line, "=", ":=")
    shown = next(part for part in parts(shown) if isinstance(part, tree.Number | tree.Table))
    cells = shown.rows if isinstance(shown, tree.Table) else [[shown]]
    right = np.reshape(right, (len(cells), -1))
    for cell, value in zip(np.ravel(cells), right[:, -len(cells[0]) :].ravel(), strict=True):  # perhaps with no biases
        assert is_rounded(cell.text, value), plain(line)
        assert abs(value_of(cell.text) - value) <= 0.5001 * 10**-decimals
    for side in middle:
        found = list(parts(side))
        if not any(isinstance(part, tree.Quantity | tree.Sum) or part in NO_NUMBERS for part in found):
            assert calculate(side) == pytest.approx(right.item(), rel=1e-7, abs=1e-9), plain(line)
            assert all(is_rounded(part.text, part.value) for part in found if isinstance(part, tree.Number))


def check_outline(exercise, notation, decimals):
    """Follows the headings, as a reader would, to know which weights and which example a line is about."""
    solution, updates, count = solve(exercise, notation, decimals), exercise.updates(), 0
    now, rows, after, e, section = exercise, [0], None, None, ""
    in_matrices = "Each column is one example" in solution.markdown()
    with using(solution.locale), writing(solution.problem.network.sizes, decimals=decimals):
        for item in outline(solution.problem):
            if isinstance(item, Heading):
                if str(item.text) == "Forward propagation":
                    now, rows, after = next(updates)
                elif str(item.text) == "The new weights":
                    now, rows, after = (now, rows, after) if section == "Update" else next(updates)
                    now = after
                section = str(item.text) if item.level == 2 else section
                e = None if in_matrices else item.text.values.get("example", 1) - 1
            elif isinstance(item, Message) and "cost" in item.values:
                check_line(item.values["cost"], after.J().real, decimals)
            elif isinstance(item, tree.Formula) and not (in_matrices and section == "Update"):
                for line in split(item, "and"):
                    name, sign = split(line, "=", ":=")[0], NOTATIONS[notation].sign
                    check_line(line, truth(name, after if section == "Update" else now, rows, e, sign), decimals)
                    count += 1
    assert next(updates, None) is None
    assert count >= 10


@settings(max_examples=120)
@given(exercises(), notations, st.integers(2, 9))
def test_every_printed_number_is_right(exercise, notation, decimals):
    check_outline(exercise, notation, decimals)


@settings(max_examples=8)
@given(exercises(most_units=3, most_examples=9).filter(lambda each: len(each.X) > 6), notations)
def test_so_is_every_number_of_the_matrix_form(exercise, notation):
    check_outline(replace(exercise, update="batch"), notation, 5)


@settings(max_examples=30)
@given(exercises(), notations)
def test_the_stepper_gives_every_delta_and_new_weight(exercise, notation):
    solution, (before, rows, after) = solve(exercise, notation, 6), next(exercise.updates())
    typed = solution.problem
    plan = Plan(steps=0, lam=typed.lam, alpha=typed.alpha, batch_size=1 if typed.per_example else None)
    with using(solution.locale):
        scene = backprop_scene(Shown(typed.network, typed.problem(), plan, typed=typed))
    steps = dict(zip(scene.names, scene.captions, strict=True))

    def result(step):
        return re.findall(r"−?\d+(?:\.\d+)?", steps.get(step) or steps[step.removesuffix(".1")])[-1]

    for l, theta in enumerate(after.thetas, start=1):
        for (i, j), weight in np.ndenumerate(theta):
            delta = NOTATIONS[notation].sign * before.slope(rows[0], "z", l + 1, i + 1)
            assert is_rounded(result(f"delta{l + 1}.{i + 1}"), delta)
            assert (name := f"update{l}.{i + 1}.{j}") not in steps or is_rounded(result(name), weight)
            assert (name in steps) == (j > 0 or exercise.bias == "learned")


def test_mazur_matches_to_his_nine_digits():
    text = published("mazur").markdown()
    for number in [
        "0.593269992",
        "0.596884378",
        "1.105905967",
        "0.75136507",
        "0.772928465",
        "0.298371109",
        "0.35891648",
    ]:
        assert number in text
    for weight in [
        "0.149780716",
        "0.19956143",
        "0.24975114",
        "0.29950229",
        "0.408666186",
        "0.511301270",
        "0.561370121",
    ]:
        assert any(is_rounded(weight, float(shown)) for shown in re.findall(r"0\.\d{9}", text))


@pytest.mark.parametrize(
    ("notation", "line"),
    [
        ("theta", r"\delta_{1}^{(3)}"),
        ("wb", r"dZ_{1}^{[2]}"),
        ("nielsen", r"\delta_{1}^{3}"),
        ("units", r"\delta_{6}"),
    ],
)
def test_a_notation_has_its_own_letters_and_sign(notation, line):
    lines = published("han-kamber", notation).markdown().replace(" ", "").splitlines()
    [error] = [each for each in lines if each.startswith(line)]
    assert re.findall(r"-?0\.\d+", error)[-1] == ("0.1312" if notation == "units" else "-0.1312")


def test_few_decimals_do_not_round_what_was_given():
    net = nn.Network([[[0.1234567, 0.125]]], cost="squared")
    text = nn.worked_solution(net, [[0.005]], [[4]], learning_rate=0.001, decimals=2).markdown()
    given, working = text.split("Forward propagation")
    assert re.findall(r"0\.\d+", given.partition(")\n")[2]) == ["0.1234567", "0.125", "0.005", "0.001"]
    assert re.search(r"0\.125 - 0\.001 \\times", working)


def test_a_large_cost_keeps_its_digits():
    net = nn.Network([[[0, 100]]], cost="squared")
    assert "= 17974080000" in nn.worked_solution(net, [[2104]], [[400_000]], learning_rate=1e-7).markdown()


def test_a_cost_of_one_example_is_told_from_that_of_all():
    typed = Draft.from_link(GALLERY["cs589"].link + "~update_example~lambda_1").problem()
    scene = backprop_scene(Shown(typed.network, typed.problem(), Plan(steps=0, lam=1, batch_size=1), typed=typed))
    steps = dict(zip(scene.names, scene.captions, strict=True))
    assert ("this example alone" in steps["J"], "over all the examples" in steps["after1"]) == (True, True)


def test_no_targets_give_the_forward_pass_alone():
    solution = nn.worked_solution(nn.Network([[[1, 2]], [[0, 3]]], ["relu", "linear"], "squared"), [[4]])
    assert re.findall(r"#+ (.*)", solution.markdown()) == ["Worked solution", "The problem", "Forward propagation"]
    assert "27" in solution.markdown().rstrip("$\n").splitlines()[-1]
    assert solution.link().startswith("/forward?")


def test_a_run_that_blows_up_ends_by_saying_so():
    net = nn.Network([[[0, 2]], [[0, 3]]], "linear", "squared")
    assert "blow up" in nn.worked_solution(net, [[9]], [[1]], learning_rate=1000, iterations=20).markdown()[-100:]


@given(exercises(), notations)
def test_the_link_holds_the_same_problem(exercise, notation):
    solution = solve(exercise, notation)
    [link] = parse_qs(urlsplit(solution.link()).query)["net"]
    assert Solution(Draft.from_link(link).problem(), solution.locale).markdown() == solution.markdown()


@pytest.mark.parametrize(
    "options",
    [{"notation": "bishop"}, {"decimals": 13}, {"update": "online"}, {"iterations": 1001}, {"language": "tlh"}],
)
def test_an_unknown_option_is_refused(options):
    with pytest.raises(nn.InputError):
        nn.worked_solution(nn.Network.zeros([1, 1]), [[1]], [[1]], **options)


def everything(notation, language):
    net = nn.Network.random([2, 2, 2, 3], 0, ["relu", "tanh", "softmax"], "squared")
    return nn.worked_solution(net, np.eye(2), np.eye(3)[:2], 1, 1, notation, input_slopes=True, language=language)


def large(notation, language):
    net, X = nn.Network.random([400, 25, 10]), np.random.default_rng(0).random((20, 400))
    return nn.worked_solution(net, X, np.eye(10)[np.arange(20) % 10], 1, notation=notation, language=language)


@pytest.mark.parametrize(
    ("solution", "notation", "language", "heading"),
    [
        (everything, "theta", "en", "Backpropagation"),
        (everything, "wb", "zh-Hans", "反向传播"),
        (everything, "nielsen", "zh-Hant", "反向傳播"),
        (everything, "units", "zh-Hans", "反向传播"),
        (large, "theta", "zh-Hant", "反向傳播"),
        (large, "units", "en", "Backpropagation"),
    ],
)
def test_the_latex_compiles_and_keeps_to_the_page(solution, notation, language, heading, tmp_path):
    program("pdflatex"), program("pdftotext")
    (tmp_path / "it.tex").write_text(solution(notation, language).latex(), "utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "it"], cwd=tmp_path, capture_output=True)
    log = (tmp_path / "it.log").read_text(errors="replace")
    assert (done.returncode, re.findall(r"^(?:!|Overfull|Missing character).*", log, re.M)) == (0, [])
    assert heading in subprocess.check_output(["pdftotext", "it.pdf", "-"], cwd=tmp_path).decode()
