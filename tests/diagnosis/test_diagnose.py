"""`nn.diagnose` on someone's own code: no false alarm, no wrong name, and each thing that it can say."""

from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nncore as nn
from nncore.formulas.notation import NOTATIONS
from nncore.problems.draft import Draft
from nncore.scenes.gradient_check.reports import report_scene
from nncore.translation import writing
from tests.diagnosis import coder
from tests.diagnosis.coder import BUGS, WAYS, Code, flat, named, packed

CODE = Code.random([3, 4, 4, 3], 6, "tanh", "logistic", lam=0.9)


def diagnosed(code=CODE, *bugs, way="dictionary", has_cost=True, has_cache=False, options=None, **spoiling):
    J, dW, db, cache = code.run(*bugs, **spoiling)
    return nn.diagnose(
        *code.held(way, dW, db), J if has_cost else None, code.lam, cache if has_cache else None, **options or {}
    )


@st.composite
def codes(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))

    def one_of(*options):
        return options[rng.integers(len(options))]

    count = one_of(2, 3, 3, 4)
    sizes = one_of(rng.integers(1, 6, count).tolist(), rng.integers(2, 6, count).tolist(), [one_of(2, 3)] * count)
    hidden = [one_of("sigmoid", "tanh", "relu") for _ in sizes[2:]]
    cost = one_of("logistic", "sigmoid", "linear", *["softmax"] * (sizes[-1] > 1))
    book = {"half": one_of(True, False), "average": one_of("none", "outputs"), "decay": one_of("lambda/2", "lambda")}
    m, dtype = one_of(sizes[0], sizes[-1], 1, 7), one_of(float, np.float32)
    return Code.random(sizes, m, hidden, cost, rng.integers(99), dtype, lam=one_of(0, 0.7), **one_of({}, book))


@settings(max_examples=120)
@given(codes(), st.sampled_from(list(WAYS)), st.booleans())
def test_a_right_gradient_is_never_called_wrong(code, way, has_cost):
    report = diagnosed(code, way=way, has_cost=has_cost)
    assert (report.passed, report.mistakes, report.first_wrong) == (True, [], None)


@settings(max_examples=100)
@given(codes(), st.sampled_from(list(WAYS)), st.sets(st.sampled_from(BUGS), min_size=1, max_size=2))
def test_no_wrong_name_is_given(code, way, bugs):
    report, (right, theirs) = (
        diagnosed(code, *bugs, way=way),
        (flat(packed(*code.run(*each)[1:3])) for each in ((), bugs)),
    )
    assert set(report.mistakes) <= bugs
    assert not report.passed or np.allclose(theirs, right, 1e-3, 1e-4)


SETTINGS = {
    "output-derivative-missing": ("tanh", "sigmoid"),
    "raw-error": ("sigmoid", "sigmoid"),
    "softmax-diagonal": ("relu", "softmax"),
}


@pytest.mark.parametrize("bug", BUGS)
def test_each_mistake_is_named_and_has_its_formulas(bug):
    code = Code.random([3, 4, 4, 3], 6, *SETTINGS.get(bug, ("tanh", "logistic")), lam=0.9)
    report = diagnosed(code, bug, way=list(WAYS)[BUGS.index(bug) % len(WAYS)])
    assert (report.outcome, report.mistakes) == ("wrong", [bug])
    for notation in NOTATIONS.values():
        with writing(notation=notation):
            assert report_scene(report).panels[0].html.count('class="rule is-') == 2
    assert {*BUGS, "row-major"} == {*nn.MISTAKES}


@pytest.mark.parametrize(
    "bugs",
    [
        ("not-averaged", "bias-regularized"),
        ("penalty-not-averaged", "bias-regularized"),
        ("transpose-missing", "derivative-is-function"),
        ("updated-too-early", "penalty-scaled"),
        ("sign-flipped", "z-for-a"),
        ("cost-log10", "derivative-missing"),
    ],
)
def test_two_at_once(bugs):
    assert sorted(diagnosed(CODE, *bugs).mistakes) == sorted(bugs)


@pytest.mark.parametrize(
    ("bug", "only", "said"),
    [
        ("derivative-missing", 2, "that of dW1"),
        ("penalty-missing", 2, "that of dW2"),
        ("bias-not-averaged", 3, "that of db3"),
    ],
)
def test_one_that_is_confined_to_a_layer(bug, only, said):
    report = diagnosed(CODE, bug, only=only)
    assert (report.mistakes, str(report.findings[0].what).endswith(said)) == ([bug], True)


@pytest.mark.parametrize("bug", ["softmax-wrong-axis", "cost-log10", "cost-bias-penalized", "cost-not-averaged"])
def test_a_wrong_cost_is_named(bug):
    code = replace(CODE, cost="softmax")
    report = diagnosed(code, bug)
    assert (report.passed, report.mistakes, report.first_wrong) == (False, [bug], "J")
    assert f"J should be {code.run()[0]:.6f}" in repr(report)


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize("spoil", ["Z1", "A1", "Z2", "A3", "dZ3", "dZ2", "dW2", "db3", "dW1"])
@pytest.mark.parametrize("sizes", [[3, 4, 4, 3], [6, 6, 6, 6]])
def test_the_first_wrong_array_is_found_and_shown(sizes, spoil):
    code = Code.random(sizes, 6, ["relu", "tanh"], "softmax", lam=0.9)
    report = diagnosed(code, spoil=spoil, has_cache=True)
    assert (report.outcome, report.mistakes, report.first_wrong) == ("wrong", [], spoil)
    _J, dW, db, cache = code.run()
    assert_allclose(report.difference.right, (cache | named(dW, db, "d"))[spoil], atol=1e-12)


def test_a_cost_that_overflowed():
    report = nn.diagnose(*CODE.held("thetas", *CODE.run()[1:3]), np.nan, CODE.lam)
    assert (report.passed, report.first_wrong, "log(0)" in repr(report)) == (False, "J", True)


def test_intermediate_arrays_in_the_notes_names_and_in_lists():
    J, dW, db, kept = CODE.run(spoil="dZ2")
    notes = {"a1": CODE.X.T, "a2": np.insert(kept["A1"].T, 0, 1, axis=1), "z3": kept["Z2"].T}
    notes |= {"delta4": kept["dZ3"].T / 6, "delta3": kept["dZ2"].T / 6}
    lists = {"zs": [kept[f"Z{l}"] for l in (1, 2, 3)], "deltas": [kept[f"dZ{l}"] for l in (1, 2, 3)]}
    for way, cache, name in [("thetas", notes, "delta3"), ("biases first", lists, "deltas[1]")]:
        assert nn.diagnose(*CODE.held(way, dW, db), J, CODE.lam, cache).first_wrong == name


@pytest.mark.parametrize(
    ("spoil", "has_cache", "words"),
    [
        ("dZ2", False, "points to dZ2. Print it"),
        ("db2", False, "line for the biases"),
        ("dW2", False, "its product with A"),
        ("dW2", True, "the line that makes it"),
        ("Z1", False, "could not be matched"),
    ],
)
def test_what_to_do_next(spoil, has_cache, words):
    assert words.lower() in repr(diagnosed(spoil=spoil, has_cache=has_cache)).lower()


@pytest.mark.parametrize(
    ("bug", "meant"), [("not-averaged", "summed over the examples"), ("derivative-at-output", "(h − y)² on sigmoid")]
)
def test_with_no_cost_a_lookalike_is_right_on_a_condition(bug, meant):
    report = diagnosed(CODE, bug, has_cost=False)
    assert (report.passed, report.outcome, meant in str(report.headline)) == (True, "unclear", True)
    assert str(nn.MISTAKES[bug].what) in str(report.advice[0])
    assert "Give your J" in repr(report)
    said = {"cost": "logistic", "convention": nn.Convention()}
    assert diagnosed(CODE, bug, has_cost=False, options=said).mistakes == [bug]


def test_row_major_is_a_mistake_only_beside_a_theta_by_columns():
    J, dW, db, _cache = CODE.run()
    thetas, by_rows, rest = (
        packed(CODE.W, CODE.b),
        flat(packed(dW, db)),
        {"J": J, "lam": CODE.lam, "sizes": [3, 4, 4, 3]},
    )
    assert "unrolled by rows too" in repr(nn.diagnose(thetas, CODE.X, CODE.Y, by_rows, **rest))
    assert nn.diagnose(flat(thetas), CODE.X, CODE.Y, by_rows, **rest).passed
    assert nn.diagnose(flat(thetas, "F"), CODE.X, CODE.Y, by_rows, **rest).mistakes == ["row-major"]


def test_two_explanations_are_both_given():
    code = Code.random([3, 4, 2], 5, "relu", "logistic")
    code.b[0] += 9  # so that every ReLU is on, and its formula on z is that of the sigmoid on a
    code.W[1] /= 9
    report = diagnosed(code, "derivative-formula-on-z")
    assert (report.mistakes, sorted(report.candidates)) == ([], [("derivative-formula-on-z",), ("wrong-derivative",)])
    assert "More than one mistake fits" in repr(report)


def test_an_unknown_activation_is_not_called_wrong(monkeypatch):
    monkeypatch.setitem(coder.FUNCTIONS, "leaky", lambda Z: np.maximum(Z, Z / 10))
    monkeypatch.setitem(coder.SLOPES, "leaky", lambda Z: np.where(Z > 0, 1, 0.1))
    code = replace(CODE, hidden=["leaky"] * 2)
    assert [diagnosed(code, has_cache=each).outcome for each in (False, True)] == ["unclear"] * 2
    assert "A1 is some function of Z" in repr(diagnosed(code, has_cache=True)).replace("of z", "of Z")


def test_other_innocent_differences(monkeypatch):
    J, dW, db, _cache = CODE.run()
    unsaid = nn.diagnose(*CODE.held("dictionary", dW, db), J)
    assert (unsaid.passed, "λ = 0.9" in str(unsaid.reading)) == (True, True)
    both = diagnosed(CODE, "cost-bias-penalized", "bias-regularized")
    assert (both.passed, "penalises the biases too" in repr(both)) == (True, True)
    rounded = [[each.round(4) for each in arrays] for arrays in (CODE.W, CODE.b, dW, db)]
    assert nn.diagnose(named(*rounded[:2]), CODE.X.round(4), CODE.Y, named(*rounded[2:]), round(J, 4), CODE.lam).passed
    monkeypatch.setitem(coder.SLOPES, "relu", lambda Z: 1.0 * (Z >= 0))
    kinked = Code.random([3, 4, 4, 3], 6, "relu", "softmax")
    kinked.b[0][:], kinked.X[:, 0] = 0, 0
    assert diagnosed(kinked).outcome == "right"


def test_where_a_verdict_would_be_too_bold():
    tiny = Code.random([2, 4, 1], 5, "tanh", "logistic")
    tiny = replace(tiny, W=[each / 300 for each in tiny.W], b=[0 * each for each in tiny.b])
    assert "would not show" in repr(diagnosed(tiny, "derivative-missing", way="text"))
    assert diagnosed(replace(CODE, lam=0), "sign-flipped").outcome == "unclear"
    steep = Code.random([2, 4, 1], 5, "relu", "logistic", dtype=np.float32)
    steep.X *= 500
    _J, dW, db, _cache = steep.run()
    assert "saturated" in str(nn.diagnose(*steep.held("dictionary", [0 * each for each in dW], db), 75.0).headline)


def test_a_forgotten_2_is_the_gradients_and_a_kink_hides_no_array():
    J, _dW, _db, _cache = replace(CODE, decay="lambda").run()
    halved = replace(CODE, decay="lambda/2").run()[1:3]
    assert nn.diagnose(*CODE.held("in-out", *halved), J, CODE.lam).mistakes == ["penalty-scaled"]
    kinked = Code.random([3, 4, 4, 3], 6, "relu", "softmax")
    kinked.b[0][:], kinked.X[:, 0] = 0, 0
    assert diagnosed(kinked, spoil="dZ1", has_cache=True).first_wrong == "dZ1"


def test_columns_in_a_list_and_weights_with_no_biases():
    J, dW, db, _cache = CODE.run()
    X, Y = ([column[:, None] for column in each.T] for each in (CODE.X, CODE.Y))
    assert nn.diagnose((CODE.b, CODE.W), X, Y, (db, dW), J, CODE.lam).passed
    assert nn.Network.from_params([np.ones((3, 4)), np.ones((4, 1))], sizes=[3, 4, 1]).bias == "none"
    with pytest.raises(nn.InputError, match="more than one network"):
        nn.Network.from_params([np.ones((3, 4)), np.ones((4, 1))])
    with pytest.raises(nn.InputError, match="as one argument"):
        nn.Network.from_params(CODE.W, CODE.b)
    with pytest.raises(nn.InputError, match="db1 1×6, b1 4×1"):
        nn.diagnose(named(CODE.W, CODE.b), X, Y, named(dW, db, "d") | {"db1": np.ones(6)})


def test_one_layer_no_biases_a_flat_theta_and_labels_in_words():
    single = Code.random([4, 1], 5, [], "logistic")
    J, dW, db, _cache = single.run()
    assert nn.diagnose(
        {"w": single.W[0].T, "b": single.b[0].item()}, single.X, single.Y, {"db": db[0].item(), "dw": dW[0].T}, J
    ).passed
    bare = replace(CODE, b=[0 * each for each in CODE.b])
    J, dW, db, _cache = bare.run("derivative-missing")
    assert nn.diagnose(bare.W, bare.X, bare.Y, dW, J, bare.lam).mistakes == ["derivative-missing"]
    small = Code.random([3, 5, 2], 7, "sigmoid", "logistic")
    J, dW, db, _cache = small.run()
    words = np.array(["cat", "dog"])[small.labels(0)]
    assert nn.diagnose(flat(packed(small.W, small.b), "F"), small.X.T, words, flat(packed(dW, db), "F"), J).passed


def test_the_link_opens_the_same_problem_at_the_wrong_step():
    report = diagnosed(spoil="dZ2", has_cache=True)
    query = {name: text for name, (text,) in parse_qs(urlsplit(report.link()).query).items()}
    typed = Draft.from_link(query["net"]).problem()
    assert (query["step"], query["notation"]) == ("delta3", "wb")
    assert nn.cost(typed.network, typed.X, typed.Y, typed.lam) == pytest.approx(CODE.run()[0])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"X": CODE.X[:2]}, "does not fit a 3-4-4-3 network"),
        ({"Y": np.full(6, 7)}, "labels from 0 or 1"),
        ({"params": [np.ones((2, 3)), np.ones((7, 9))]}, "No fully connected network.*2×3, 7×9"),
        ({"grads": None}, "holds None"),
        ({"grads": [np.ones(3)]}, "Expected 51 numbers"),
        ({"J": [1, 2]}, "single number"),
        ({"arrangement": "sideways"}, "must be one of"),
        ({"activation": "gelu"}, "must be one of"),
        ({"arrangement": "examples-as-rows"}, "does not fit"),
    ],
)
def test_refusals(changes, cause):
    arguments = dict(zip(["params", "X", "Y", "grads"], CODE.held("dictionary", *CODE.run()[1:3]), strict=True))
    with pytest.raises(nn.InputError, match=cause):
        nn.diagnose(**arguments | changes)


def test_check_gradient_takes_matrices():
    net, examples = nn.Network(packed(CODE.W, CODE.b), "tanh"), (CODE.X.T, CODE.Y.T, CODE.lam)
    assert nn.check_gradient(net, *examples, packed(*CODE.run()[1:3])).passed
    assert nn.check_gradient(net, *examples, nn.backprop(net, *examples[:2]).D).mistake == "penalty-missing"
    assert nn.diagnose(net, *examples[:2], nn.backprop(net, *examples).D, lam=CODE.lam).passed
    with pytest.raises(nn.InputError, match="shapes"):
        nn.check_gradient(net, *examples, CODE.W)


@pytest.mark.parametrize("way", [way for way in WAYS if way not in ("bias last", "transposed")])
def test_from_params(way):
    net = nn.Network.from_params(WAYS[way][0](CODE.W, CODE.b), "tanh")
    assert_allclose(net.predict(CODE.X.T).T, CODE.run()[3]["A3"])


def test_from_params_asks_where_shapes_cannot_tell():
    code = Code.random([3, 3, 3], 2, "sigmoid", "logistic")
    params = WAYS["in-out"][0](code.W, code.b)
    with pytest.raises(nn.InputError, match="either way round"):
        nn.Network.from_params(params)
    for held, words in [(params, "in-out"), (WAYS["bias last"][0](code.W, code.b), "bias-last")]:
        assert_allclose(nn.Network.from_params(held, arrangement=words).predict(code.X.T).T, code.run()[3]["A2"])
