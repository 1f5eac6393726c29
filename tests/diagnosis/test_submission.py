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
from nncore.diagnosis.submission import read_submission
from nncore.diagnosis.verdict import describe, mark
from tests.diagnosis import student
from tests.diagnosis.record_octave import FOLDER, octave

COURSE = ASSIGNMENTS["course"]
D1, D2 = student.matrices(COURSE.network.thetas, *COURSE.examples, COURSE.lam)
GRAD = np.r_[D1.T.ravel(), D2.T.ravel()]
J = nn.cost(COURSE.network, *COURSE.examples, COURSE.lam)


def marked(given, assignment=COURSE):
    return mark(assignment, read_submission(given, assignment.network.sizes))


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
    assert (result.outcome, result.check.mistake) == (code, None if code == "right" else "derivative-of-activation")
    if path.stem.endswith(("short", "long", "text", "v7")):
        assert str(result.advice[-1]).startswith("J is right")


@pytest.mark.skipif(not shutil.which("octave-cli"), reason="GNU Octave is not installed")
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_octave_snippet_sets_up_the_problem(name):
    assert marked(octave(ASSIGNMENTS[name].octave), ASSIGNMENTS[name]).outcome == "right"


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_numpy_snippet_sets_up_the_problem(name, capsys):
    def cost_function(Theta1, Theta2, X, Y, lam):
        return nn.cost(nn.Network([Theta1, Theta2]), X, Y, lam), student.gradient([Theta1, Theta2], X, Y, lam)

    exec(ASSIGNMENTS[name].numpy, {"cost_function": cost_function})
    result = marked(capsys.readouterr().out, ASSIGNMENTS[name])
    assert result.outcome == "right"
    assert str(result.advice[-1]).startswith("J is right")


@pytest.mark.parametrize("style", ["{:.4e}", "{:.5g}", "{:.4f}", "{}"])
@pytest.mark.parametrize("name", ["small", "course"])
def test_every_mistake_is_told_apart_in_print(name, style):
    problem = ASSIGNMENTS[name]
    for bug, named in ({None: None} | {bug: bug for bug in student.BUGS} | student.OTHER_SPELLINGS).items():
        gradient = student.gradient(problem.network.thetas, *problem.examples, problem.lam, bug)
        result = marked(column(gradient, style), problem)
        assert (result.outcome, result.check.mistake) == ("wrong" if bug else "right", named)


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
    "mat with numgrad": saved(savemat, {"numgrad": 2 * GRAD, "grad": GRAD, "m": 5.0}),
}


@pytest.mark.parametrize("way", WAYS)
def test_ways_of_handing_in(way):
    assert_allclose(read_submission(WAYS[way], (3, 5, 3)).gradient, GRAD, atol=5e-5)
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
        (f"{D1.T}\n{D2.T}", "transposed"),
        ("[0.1 0.2 ... 0.3]", "Print them all"),
        ("0.1\nNaN\n0.2", "Line 2 has “NaN”"),
        ("0.1 -Inf", "overflowed"),
        ("1e999", "overflowed"),
        ("grad = [D1(:); D2(:)];", "not the code"),
        ("x = print(1+1)", "not the code"),
        ("0.1 + 0.2i", "not a number"),
        pytest.param("1 " * 10_001, "longer than", id="long text"),
        pytest.param(b"1" * 100_001, "larger than", id="large file"),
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
        read_submission(given, (3, 5, 3))


@given(st.lists(st.sampled_from([*"[](),;*=:.-e \n", "1", "0.5", "grad", "J", "Columns 1 through 2", "Column 3"])))
def test_any_text_is_read_or_refused(parts):
    try:
        assert read_submission("".join(parts), (1, 1)).gradient.shape == (2,)
    except nn.InputError as error:
        assert str(error).endswith((".", "?"))


@pytest.mark.parametrize("bug", [None, "derivative-of-activation"])
def test_too_few_digits_get_no_verdict(bug):
    result = marked(column(student.gradient(COURSE.network.thetas, *COURSE.examples, 3.0, bug), "{:.2f}"))
    assert result.outcome != "right"
    assert result.check.mistake in (None, bug)
    assert "format long" in str(result.advice[0])


@pytest.mark.parametrize("short", ["0", "0.3"])
def test_a_short_number_among_long_ones_is_taken_as_exact(short):
    result = marked("\n".join([*map(str, GRAD[:20]), short, *map(str, GRAD[21:])]))
    assert result.check.places[result.check.wrong].tolist() == [[2, 1, 0]]


def test_an_unknown_mistake_is_located():
    check = marked(f"{D1 * [1, 2, 2, 2]}\n{D2}").check
    assert check.mistake is None
    assert [str(describe(layer, columns)) for layer, columns in zip(check.layers, (4, 6), strict=True)] == [
        "Wrong in every column but column 0. The ratio is always 2.",
        "Right at every entry judged.",
    ]


def test_a_wrong_cost_is_explained():
    unpenalised = nn.cost(COURSE.network, *COURSE.examples)
    assert str(marked(f"J = {unpenalised:.4f}\n{GRAD}").advice[-1]).endswith("The penalty was left out.")
    assert (marked(f"{GRAD}\nCost: 7").cost_is_wrong, marked(f"{GRAD}\nCost: {J}").cost_is_wrong) == (True, False)
    assert str(marked(f"{GRAD}\nCost: 7").advice[-1]) == f"J should be {J:.6f}, not 7."


def test_the_choice_between_two_columns_is_said():
    assert "the right one" in str(marked(WAYS["the course's two columns"]).advice[0])
    assert marked(WAYS["csv with an index"]).advice == []


@pytest.mark.parametrize(("at", "byte"), [(145, 8), (176, 0), (177, 255)])
def test_a_mat_file_with_a_damaged_tag_is_refused(at, byte):
    """SciPy's reader crashes the whole process on these."""
    data = bytearray(saved(savemat, {"grad": GRAD[:, None], "J": J}))
    data[at] = byte
    with pytest.raises(nn.InputError):
        read_submission(bytes(data), (3, 5, 3))


def test_a_spreadsheets_bracketed_number_is_negative():
    from nncore.diagnosis.printout import read_blocks

    (block,) = read_blocks("0.5\n(0.25)\nnp.float64(0.75)")
    assert block.values.tolist() == [0.5, -0.25, 0.75]
