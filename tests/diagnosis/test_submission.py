"""Gradients as students hand them in. The files in printouts/ are GNU Octave 7.3's own output."""

import io
import pickle
import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.io import savemat

import nncore as nn
from nncore.diagnosis.assignments import ASSIGNMENTS
from nncore.diagnosis.snippets import SAVING, SNIPPETS
from nncore.diagnosis.submission import read_variables, workspace
from nncore.diagnosis.verdict import describe
from tests.diagnosis import student
from tests.diagnosis.coder import Code, flat, named, packed
from tests.diagnosis.record_octave import FOLDER, octave

COURSE = ASSIGNMENTS["course"]
D1, D2 = student.matrices(COURSE.network.thetas, *COURSE.examples, COURSE.lam)
GRAD = np.r_[D1.T.ravel(), D2.T.ravel()]
J = nn.cost(COURSE.network, *COURSE.examples, COURSE.lam)


def marked(given, assignment=COURSE):
    return assignment.diagnose(read_variables(given))


def column(values, style="{:.4e}", between="\n"):
    return between.join(map(style.format, values))


def saved(save, *args):
    file = io.BytesIO()
    save(file, *args)
    return file.getvalue()


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*-*")), ids=lambda path: path.name)
def test_octaves_own_output(path):
    name, code, _ = path.name.split("-", 2)
    result = marked(path.read_bytes() if path.suffix == ".mat" else path.read_text(), ASSIGNMENTS[name])
    assert (result.outcome, result.mistakes) == (code, ["derivative-of-activation"] * (code == "wrong"))
    if path.stem.endswith(("short", "long", "text", "v7")) and code == "right":
        assert str(result.headline) == "The gradient and J are right"


@pytest.mark.skipif(not shutil.which("octave-cli"), reason="GNU Octave is not installed")
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_octave_snippet_sets_up_the_problem(name):
    assert marked(octave(SNIPPETS["octave"].code(ASSIGNMENTS[name])), ASSIGNMENTS[name]).outcome == "right"


def from_thetas(Theta1, Theta2, X, Y, lam):
    return Code(
        [Theta1[:, 1:], Theta2[:, 1:]], [Theta1[:, :1], Theta2[:, :1]], X.T, Y.T, ["sigmoid"], "logistic", lam
    ).run()


def from_params(params, X, Y, lam):
    return Code([params["W1"], params["W2"]], [params["b1"], params["b2"]], X, Y, ["sigmoid"], "logistic", lam).run()


RETURNS = {
    "J and matrices": lambda J, dW, db, cache: (J, *packed(dW, db)),
    "a list and J": lambda J, dW, db, cache: (packed(dW, db), J),
    "ravel": lambda J, dW, db, cache: (np.array([[J]]), flat(packed(dW, db))),
    "no J": lambda J, dW, db, cache: flat(packed(dW, db), "F")[:, None],
    "dictionary": lambda J, dW, db, cache: (J, named(dW, db, "d") | cache),
    "two lists": lambda J, dW, db, cache: (J, db, dW),
}


@pytest.mark.parametrize("form", RETURNS)
@pytest.mark.parametrize(("snippet", "code"), [("numpy", from_thetas), ("wb", from_params)])
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_numpy_snippets_cope_with_any_usual_result(name, snippet, code, form, capsys):
    exec(SNIPPETS[snippet].code(ASSIGNMENTS[name]), {"cost_function": lambda *given: RETURNS[form](*code(*given))})
    result = marked(capsys.readouterr().out, ASSIGNMENTS[name])
    assert (result.outcome, "and J" in str(result.headline)) == ("right", form != "no J")


def test_a_network_of_ones_own_is_saved_or_printed(tmp_path, monkeypatch):
    code = Code.random([3, 4, 4, 1], 5, ["relu", "tanh"], "logistic", lam=0.4)
    J, dW, db, cache = code.run("transpose-missing")
    variables = {"X": code.X, "Y": code.Y, "J": J, "lam": 0.4}
    monkeypatch.chdir(tmp_path)
    exec(SAVING[0][1], variables | {"np": np, "params": named(code.W, code.b), "grads": named(dW, db, "d") | cache})
    variables |= named(code.W, code.b) | named(dW, db, "d") | cache
    text = "\n".join(f"{name} = {value}" for name, value in variables.items())
    for each in [(tmp_path / "check.npz").read_bytes(), saved(savemat, variables), text]:
        report = nn.diagnose(**workspace(read_variables(each)))
        assert (report.mistakes, report.first_wrong) == (["transpose-missing"], "dZ1")
    with pytest.raises(nn.InputError, match=r"No variable is named X, Y. Found: W1 1×2"):
        workspace(read_variables("W1 = [1.5 2]"))


@pytest.mark.skipif(not shutil.which("octave-cli"), reason="GNU Octave is not installed")
def test_octave_saves_a_network_of_ones_own(tmp_path):
    octave(f"{SNIPPETS['octave'].code(ASSIGNMENTS['small'])}cd {tmp_path}\n{SAVING[1][1]}", bug=True)
    report = nn.diagnose(**workspace(read_variables((tmp_path / "check.mat").read_bytes())))
    assert report.mistakes == ["derivative-of-activation"]


@pytest.mark.parametrize("style", ["{:.4e}", "{:.5g}", "{:.4f}", "{}"])
@pytest.mark.parametrize("name", ["small", "course"])
def test_every_mistake_is_told_apart_in_print(name, style):
    problem = ASSIGNMENTS[name]
    for bug, called in ({None: None} | {bug: bug for bug in student.BUGS} | student.OTHER_SPELLINGS).items():
        gradient = student.gradient(problem.network.thetas, *problem.examples, problem.lam, bug)
        J = nn.cost(problem.network, *problem.examples, problem.lam)
        result = marked(f"by_columns = 1\nJ = {style.format(J)}\n\n{column(gradient, style)}", problem)
        assert (result.outcome, result.mistakes) == ("wrong" if bug else "right", [called] * bool(bug))


WAYS = {
    "numpy print": str(GRAD),
    "numpy repr": repr(GRAD),
    "numpy column": repr(GRAD[:, None]),
    "numpy row": repr(GRAD[None]),
    "float32": repr(GRAD.astype(np.float32)),
    "list of scalars": repr(list(GRAD)),
    "tuple": repr((np.float64(J), GRAD)),
    "python session": f">>> grad\n{GRAD!r}\n>>> ",
    "notebook": f"In [3]: grad\nOut[3]: {GRAD!r}",
    "torch": f"tensor([{column(GRAD, '{:.4f}', ', ')}], dtype=torch.float64, grad_fn=<CatBackward0>)",
    "two arrays": f"{D1}\n{D2}",
    "list of arrays": repr([D1, D2]),
    "dictionary": repr({"D1": D1, "D2": D2}),
    "nested lists": repr([D1.tolist(), D2.tolist()]),
    "last matrix first": f"D2 = {D2!r}\nD1 = {D1!r}",
    "two vectors": f"Theta1_grad =\n{column(GRAD[:20])}\nTheta2_grad =\n{column(GRAD[20:])}",
    "two vectors, last first": f"D2 =\n{column(GRAD[20:])}\nD1 =\n{column(GRAD[:20])}",
    "commas": column(GRAD, between=","),
    "spaces": column(GRAD, between=" "),
    "tabs": column(GRAD, between="\t"),
    "wrapped": "\n".join(column(GRAD[k : k + 8], between=" ") for k in range(0, 38, 8)),
    "double spaced": column(GRAD, between="\r\n\r\n"),
    "octave literal": f"grad = [{column(GRAD, between='; ')}];",
    "octave prompt": f"octave:12> grad\ngrad =\n\n{column(GRAD)}\n\noctave:13>",
    "matlab": f">> grad\n\ngrad =\n\n   1.0e-03 *\n\n{column(1000 * GRAD, '{:10.4f}')}\n",
    "matlab row": f"grad =\n  Columns 1 through 37\n{column(GRAD[:37], between=' ')}\n  Column 38\n{GRAD[37]}",
    "matlab live": f"grad = 38×1\n{column(GRAD)}",
    "the course's two columns": "\n".join(f"{1.5 * g:.4e} {g:.4e}" for g in GRAD)
    + "\nThe above two columns you get should be very similar.\n\nRelative Difference: 2.3e-11\n",
    "one line": f"J = {J}, grad = {GRAD.tolist()}",
    "J above a column": f"J = {J}\n{column(GRAD)}",
    "true minus": column(GRAD).replace("-", "−"),
    "full width": column(GRAD, between="，"),
    "decimal commas": column(GRAD, "{:.6f}").replace(".", ","),
    "decimal commas in a row": column(GRAD, between=";").replace(".", ","),
    "fenced": f"```text\n{column(GRAD)}\n```",
    "csv": pd.DataFrame({"grad": GRAD}).to_csv(index=False).encode("utf-8-sig"),
    "csv with an index": pd.DataFrame({"grad": GRAD}).to_csv().encode(),
    "csv with the index last": pd.DataFrame({"grad": GRAD, "k": range(1, 39)}).to_csv(index=False).encode(),
    "csv with an empty row": pd.DataFrame({"grad": GRAD}).to_csv().replace("\n1,", "\n,\n1,").encode(),
    "nameless csv": pd.DataFrame(GRAD).to_csv().encode(),
    "nameless column": pd.Series(GRAD).to_csv(index=False).encode(),
    "utf-16": column(GRAD, between="\r\n").encode("utf-16"),
    "savetxt": saved(np.savetxt, GRAD),
    "npy": saved(np.save, GRAD),
    "npy float32": saved(np.save, GRAD.astype(np.float32)[:, None]),
    "mat": saved(savemat, {"g": GRAD}),
    "mat of matrices": saved(savemat, {"Theta1": 9 * D1, "Theta2_grad": D2, "Theta1_grad": D1, "note": "mine"}),
    "npz": saved(lambda file: np.savez(file, J=J, D2=D2, D1=D1)),
    "npz without names": saved(np.savez, D1, D2),
    "transposed": f"{D1.T}\n{D2.T}",
    "bash": f"(base) ana@lab-3:~/ml$ python ex4.py\n{GRAD}\n(base) ana@lab-3:~/ml$ ",
    "zsh": f"ana@MacBook-2 ex4 % python3 check.py\n{GRAD}\n$ ",
    "powershell": f"(.venv) PS C:\\Users\\ana\\hw 2> python .\\check.py\r\n{GRAD}\r\nPS C:\\Users\\ana> ",
    "pycharm": f"/opt/env/bin/python3.11 /home/ana/4.py\n{GRAD}\n\nProcess finished with exit code 0\n",
    "chinese pycharm": f"D:\\py39\\python.exe D:/ex4.py\n{GRAD}\n\n进程已结束，退出代码为 0",
    "a warning": f"/home/a/x.py:12: RuntimeWarning: overflow encountered in exp\n  return 1 / (1 + np.exp(-z))\n{GRAD}",
    "chinese matlab": f"grad =\n\n  列 1 至 37\n\n{column(GRAD[:37], between=' ')}\n\n  列 38\n\n{GRAD[37]}",
    "older chinese matlab": f"grad =\n  1 至 37 列\n{column(GRAD[:37], between=' ')}\n  38 列\n{GRAD[37]}",
    "state dict": f"0.weight: {D1[:, 1:]}\n0.bias: {D1[:, 0]}\n2.weight: {D2[:, 1:]}\n2.bias: {D2[:, 0]}",
    "J and a dictionary": repr((float(J), named([D1[:, 1:], D2[:, 1:]], [D1[:, :1], D2[:, :1]], "d"))),
    "mat with numgrad": saved(savemat, {"numgrad": 2 * GRAD, "grad": GRAD, "m": 5.0}),
}


@pytest.mark.parametrize("way", WAYS)
def test_ways_of_handing_in(way):
    assert_allclose(marked(WAYS[way]).check.analytic, GRAD, atol=5e-5)
    assert marked(WAYS[way]).outcome == "right"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("", "no gradient"),
        (b"", "no gradient"),
        (column(range(38)), "no gradient"),
        ("J = 2.5", "no gradient"),
        (
            column(np.r_[D1[:, 1:].ravel(), D2[:, 1:].ravel()]),
            "38 numbers, from matrices of 5×4, 3×6, but found 30.*bias",
        ),
        (str(D2), "layer 2 alone"),
        (column(np.ones(42)), "not to have been dropped"),
        (column([J, *GRAD]), "J ="),
        (column([*GRAD, *GRAD]), "more than once"),
        (f"grad =\n{column(GRAD)}\ngrad =\n{column(GRAD)}", "more than once"),
        (column(GRAD[:31]), "not have been copied"),
        (f"{D1.reshape(2, 10)}\n{D2.reshape(2, 9)}", "2×10, 2×9"),
        (
            'Traceback (most recent call last):\n  File "a.py", line 9\n    f(x)\nNameError: no f',
            "error message.*NameError: no f",
        ),
        (
            "ValueError     Traceback (most recent call last)\nCell In[3], line 2\nValueError: shapes (4,2)",
            "ValueError: shapes",
        ),
        ("error: operator *: nonconformant arguments\nerror: called from\n  f at line 3", "first: error: operator"),
        ("错误使用  * \n内部矩阵维度必须一致。", "error message"),
        (saved(lambda file: np.savez(file, grads={"dW": D1})), "other than arrays"),
        (saved(lambda file: np.savez_compressed(file, grad=np.zeros(3_000_000))), "more than 20 MB"),
        ("[0.1 0.2 ... 0.3]", "Print them all"),
        ("0.1\nNaN\n0.2", "Line 2 has “NaN”"),
        ("0.1 -Inf", "overflowed"),
        ("1e999", "overflowed"),
        ("grad = [D1(:); D2(:)];", "not the code"),
        ("x = print(1+1)", "not the code"),
        ("0.1 + 0.2i", "not a number"),
        pytest.param("1 " * 100_001, "longer than", id="long text"),
        pytest.param(b"1" * 20_000_001, "more than 20 MB", id="large file"),
        (pickle.dumps(GRAD), "cannot be read"),
        (saved(np.save, np.array([D1, None], dtype=object)), "other than arrays"),
        (saved(np.save, GRAD)[:-9], "damaged"),
        (saved(savemat, {"grad": GRAD})[:-9], "damaged"),
        (saved(np.save, GRAD * np.nan), "NaN"),
        (b"MATLAB 7.3 MAT-file", "save -v7"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_refusals_name_the_cause(given, cause):
    with pytest.raises(nn.InputError, match=cause):
        marked(given)


@given(st.lists(st.sampled_from([*"[](),;*=:.-e \n", "1", "0.5", "grad", "J", "Columns 1 through 2", "Column 3"])))
def test_any_text_is_read_or_refused(parts):
    try:
        assert nn.diagnose([[[0.3, 0.4]]], [[1], [2]], [0, 1], "".join(parts)).check.analytic.shape == (2,)
    except nn.InputError as error:
        assert str(error).endswith((".", "?"))


@pytest.mark.parametrize("bug", [None, "derivative-of-activation"])
def test_too_few_digits_get_no_verdict(bug):
    result = marked(column(student.gradient(COURSE.network.thetas, *COURSE.examples, 3.0, bug), "{:.2f}"))
    assert result.outcome != "right"
    assert result.mistakes in ([], [bug])
    assert result.mistakes or "format long" in repr(result)


@pytest.mark.parametrize("short", ["0", "0.3"])
def test_a_short_number_among_long_ones_is_taken_as_exact(short):
    result = marked("\n".join([*map(str, GRAD[:20]), short, *map(str, GRAD[21:])]))
    assert result.check.places[result.check.wrong].tolist() == [[2, 1, 0]]


def test_an_unknown_mistake_is_located():
    check = marked(f"{D1 * [1, 2, 2, 2]}\n{D2}").check
    assert [str(describe(layer, columns)) for layer, columns in zip(check.layers, (4, 6), strict=True)] == [
        "Wrong in every column but column 0. The ratio is always 2.",
        "Right at every entry judged.",
    ]


def test_a_wrong_cost_is_explained():
    unpenalised = nn.cost(COURSE.network, *COURSE.examples)
    assert marked(f"J = {unpenalised:.4f}\n{GRAD}").mistakes == ["cost-penalty-missing"]
    assert (marked(f"{GRAD}\nCost: 7").passed, marked(f"{GRAD}\nCost: {J}").passed) == (False, True)
    assert f"The gradient is right, but J is wrong\nJ should be {J:.6f}, not 7." in repr(marked(f"{GRAD}\nCost: 7"))


def test_the_choice_between_two_columns_is_said():
    assert "the right one" in repr(marked(WAYS["the course's two columns"]))
    assert "two columns" not in repr(marked(WAYS["csv with an index"]))


@pytest.mark.parametrize(("at", "byte"), [(145, 8), (176, 0), (177, 255)])
def test_a_mat_file_with_a_damaged_tag_is_refused(at, byte):
    """SciPy's reader crashes the whole process on these."""
    data = bytearray(saved(savemat, {"grad": GRAD[:, None], "J": J}))
    data[at] = byte
    with pytest.raises(nn.InputError):
        marked(bytes(data))


def test_a_spreadsheets_bracketed_number_is_negative():
    from nncore.diagnosis.printout import read_blocks

    (block,) = read_blocks("0.5\n(0.25)\nnp.float64(0.75)")
    assert block.values.tolist() == [0.5, -0.25, 0.75]
