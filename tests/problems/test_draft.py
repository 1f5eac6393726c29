"""What is typed or pasted into the editor, and the link that carries it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from nncore import InputError
from nncore.formulas.notation import NOTATIONS
from nncore.problems.draft import CHOICES, DEFAULTS, Draft
from nncore.problems.gallery import GALLERY, STARTER
from nncore.problems.typed_numbers import read_number
from nncore.scenes.editor.editor import editor_scene
from nncore.scenes.editor.grids import with_pastes
from nncore.solutions.solution import Solution
from nncore.translation import locale, writing

START = Draft.from_link(STARTER)
THETA = [[0.5, -2, 3], [4, 0.25, 6]]

junk = st.text(max_size=12) | st.text("0123456789-+./,;e []↵\t'", max_size=20)
junk |= st.sampled_from(["1e6", "-1e6", "1e999", "0", "1/0", "nan", "[[]]", "<img src=x>", "3-12-3", "1-1", "12"])
junk |= st.sampled_from([word for words in CHOICES.values() for word in words] + ["relu", "linear", "softmax"])
boxes = st.sampled_from([*START.texts, *DEFAULTS, *CHOICES, "g2", "g3", "x2.1", "w3.9.9"])


def typed(**texts):
    return Draft({**START.texts, **{box.replace("_", "."): text for box, text in texts.items()}})


def pasted(draft, notation="theta"):
    with writing(draft.read().sizes, notation=NOTATIONS[notation]):
        return with_pastes(draft)


@settings(max_examples=400)
@given(st.dictionaries(boxes, junk, max_size=4), st.sampled_from(list(NOTATIONS)))
def test_any_text_gives_a_problem_or_a_message_and_is_not_lost(texts, notation):
    draft = Draft.of_boxes({**START.texts, **texts})
    assert all(Draft.from_link(draft.link())[box] == draft[box] for box in draft.texts)
    reading = (draft := pasted(draft, notation)[0]).read()
    assert (reading.problem is None) == bool(reading.faults)
    with writing(notation=NOTATIONS[notation]):
        scene = editor_scene(draft)
        assert scene.pack()
        assert "<img" not in str(scene.panels[0].faults)
        assert not reading.problem or Solution(reading.problem, locale()).latex()


@given(st.text() | st.text("wxyg0123.~_-%sizem"))
def test_so_does_any_link(link):
    reading = Draft.from_link(link).read()
    assert (reading.problem is None) == bool(reading.faults)


@pytest.mark.parametrize("text", ["-0.25", "−.25", "-0,25", " -1/4 ", "1/-4", "- 25e-2", "－０．２５", "–1⁄4", "-¼"])
def test_a_number_as_people_write_it(text):
    assert read_number(text) == -0.25


@pytest.mark.parametrize("text", ["0.2.5", "1/0", "2e6", "nan", "inf", "1_0", "2**3", "1 1/2", "1½", "2²", "O.5"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError):
        read_number(text)


@pytest.mark.parametrize(
    "text",
    [
        "[[0.5, -2, 3], [4, 0.25, 6]]",
        "np.array([[0.5,-2,3],↵          [4,0.25,6]])",
        "array([[ 0.5 , -2.  ,  3.  ],↵       [ 4.  ,  0.25,  6.  ]])",
        "[[ 0.5  -2.    3.  ]↵ [ 4.    0.25  6.  ]]",
        "tensor([[ 0.5000, -2.0000,  3.0000],↵        [ 4.0000,  0.2500,  6.0000]])",
        "torch.tensor([[.5, -2., 3.], [4., .25, 6.]])",
        "Theta1 = [1/2 -2 3; 4 1/4 6];",
        "[0.5 4; -2 0.25; 3 6]'",
        "np.array([[0.5, 4], [-2, 0.25], [3, 6]]).T",
        "Theta1 =↵↵   0.5000  -2.0000   3.0000↵   4.0000   0.2500   6.0000",
        "0.5\t-2\t3↵4\t0.25\t6",
        "0,5\t−2\t3↵4\t0,25\t6",
        "0.5,-2,3↵4,0.25,6",
        "0,5;-2;3↵4;0,25;6",
    ],
)
def test_a_matrix_as_people_paste_it(text):
    draft, faults = pasted(typed(w1_1_0=text))
    assert faults == {}
    assert_array_equal(draft.problem().network.Theta[1], THETA)


def test_a_paste_fills_the_grid_as_the_notation_lays_it_out():
    for notation, weights in [("wb", "[-2 3; 0.25 6]"), ("nielsen", "[-2 3; 0.25 6]"), ("units", "[-2 0.25; 3 6]")]:
        draft = pasted(typed(w1_1_1=weights, w1_1_0="[0.5, 4]"), notation)[0]
        assert_array_equal(draft.problem().network.Theta[1], THETA)


def test_pasted_examples_set_their_number_and_bring_their_targets():
    problem = pasted(typed(x1_1="0\t0\t0↵0\t1\t1↵1\t0\t1↵1\t1\t0"))[0].problem()
    assert (problem.X.tolist(), problem.Y.tolist()) == ([[0, 0], [0, 1], [1, 0], [1, 1]], [[0], [1], [1], [0]])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[1 2; 3 4]", "This is 2 × 2, but from here the grid is 2 × 3."),
        ("[1 2; 3 4; 5 6]", "If it is the transpose, add ' after its closing bracket."),
    ],
)
def test_a_wrong_shape_stays_in_its_box(text, fault):
    draft, faults = pasted(before := typed(w1_1_0=text))
    assert draft == before
    assert str(faults["w1.1.0"]).endswith(fault)


@pytest.mark.parametrize(
    ("texts", "box", "fault"),
    [
        ({"w2_1_2": "0.7q"}, "w2.1.2", "“0.7q” is not a number"),
        ({"x1_1": "1,500"}, "x1.1", "could mean thousands"),
        ({"sizes": "3"}, "sizes", "such as 3-2-1"),
        ({"sizes": "2-13-1"}, "sizes", "up to 6 layers of 12 units"),
        ({"m": "13"}, "m", "from 1 to 12"),
        ({"m": "2"}, "y2.1", "Give every target"),
        ({"alpha": "0"}, "alpha", "above 0"),
        ({"lambda": "-1"}, "lambda", "negative"),
        ({"cost": "logistic", "g3": "relu"}, "cost", "needs sigmoid outputs"),
        ({"cost": "logistic", "y1_1": "2"}, "y1.1", "between 0 and 1"),
        ({"g3": "softmax"}, "g3", "at least two outputs"),
    ],
)
def test_a_fault_is_marked_where_it_is(texts, box, fault):
    faults = pasted(typed(**texts))[0].read().faults
    assert list(faults) == [box]
    assert fault in str(faults[box])


def test_a_layer_that_shrinks_and_grows_again_has_its_weights():
    shrunk = Draft.from_link(typed(sizes="2-1-1").link())
    assert Draft({**shrunk.texts, "sizes": "2-2-1"}).problem().network.Theta[1][1].tolist() == [-0.3, 0.2, 0.6]


def test_a_link_that_was_shared_keeps_its_meaning():
    problem = Draft.from_link(
        "sizes_1-1-2~m_2~g2_relu~g3_softmax~cost_softmax~bias_fixed~average_none~decay_lambda~lambda_1/4~alpha_2"
        "~update_example~iterations_3~slopes_inputs~decimals_6~w1.1_1_2~w2.1_3_4~w2.2__-6~x1_7~x2_8~y1_1_0~y2_0_1"
    ).problem()
    net = problem.network
    assert [theta.tolist() for theta in net.thetas] == [[[1, 2]], [[3, 4], [0, -6]]]
    assert (net.functions, net.cost, net.bias) == ({2: "relu", 3: "softmax"}, "softmax", "fixed")
    assert (net.convention.average, net.convention.decay, problem.lam, problem.alpha) == ("none", "lambda", 0.25, 2)
    assert (problem.update_count, problem.input_slopes, problem.decimals) == (6, True, 6)
    assert (problem.X.tolist(), problem.Y.tolist()) == ([[7], [8]], [[1, 0], [0, 1]])


def test_the_gallery_gives_what_its_authors_published():
    def first(name):
        return next(Draft.from_link(GALLERY[name].link).problem().updates())

    assert first("han-kamber").after.Theta[2][0] == pytest.approx([0.218, -0.261, -0.138], abs=5e-4)
    assert first("no-biases").trace.a[3].item() == pytest.approx(0.6651, abs=5e-5)
    assert first("cs589").trace.D[2][0] == pytest.approx([0.23, 0.14037, 0.13756], abs=5e-6)
