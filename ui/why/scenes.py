"""Which problem and which weights each view of /why shows."""

from dataclasses import replace

from nncore import InputError, Network, backprop
from nncore.chain_rule.chain import Chain
from nncore.chain_rule.landscape import landscape
from nncore.chain_rule.paths import Weight
from nncore.cost_function import CostFunction
from nncore.formulas.text import _
from nncore.problems.typed import TypedProblem
from nncore.scenes.drawing import Choose
from nncore.scenes.markup import button
from nncore.scenes.scene import Scene
from nncore.scenes.why.chain import chain_scene
from nncore.scenes.why.paths import paths_scene, picker
from nncore.scenes.why.sharing import sharing_scene
from nncore.scenes.why.surface import surface_scene
from nncore.trace import Trace
from nncore.translation import writing
from nncore.unroll import places
from ui import jobs
from ui.settings import OTHER_WEIGHT, STEP, WEIGHT, WHY_VIEW
from ui.settings.data_choice import typed_in

TAKE_PROBLEM = ("paths", "surface")
DEEP = (
    "sizes_2-3-2-2~bias_none~g2_tanh~g3_tanh~cost_logistic~w1.1__0.4_-0.3~w1.2__-0.6_0.5~w1.3__0.2_0.7"
    "~w2.1__1.2_-0.5_0.3~w2.2__-0.8_0.6_0.4~w3.1__1.5_-0.7~w3.2__-0.4_1.1~x1_2_1~y1_0_1"
)
EXAMPLES = {
    "two": "sizes_1-1-2-1~bias_none~w1.1__0.2~w2.1__3~w2.2__-1~w3.1__2_1.5~x1_2~y1_0",
    "paths": DEEP,
    "share": DEEP,
    "surface": "sizes_1-1~m_4~cost_logistic~alpha_1.5~w1.1_2_-2~x1_-1~x2_0.5~x3_1~x4_2.5~y1_0~y2_1~y3_0~y4_1",
}


@jobs.cached
def scene(view: str, link: str | None, weight: int, other: int) -> bytes:
    """The weights are positions in the unrolled vector, from 1. One that the problem lacks gives way to its first."""
    return _scene(view, link, weight, other).pack()


def _scene(view: str, link: str | None, weight: int, other: int) -> Scene:
    if view == "chain":
        return chain_scene(Chain(), _onward(view))
    typed = typed_in(link or EXAMPLES[view])
    if typed.Y is None:
        raise InputError("This page needs targets, and the typed problem has none.")
    net = typed.network
    every = {
        (l, i, j): at for at, (l, i, j) in enumerate(places(net.sizes).tolist(), start=1) if j or net.bias == "learned"
    }

    def choosing(name: str) -> Choose:
        return lambda chosen: {name: str(every[chosen])} if chosen in every else None

    def found(position: int, among: list[Weight]) -> Weight:
        return next((each for each in among if every[each] == position), among[0])

    if view == "share":
        return sharing_scene(_first_example(typed), _onward(view))
    first = found(weight, list(every))
    if view != "surface":
        return paths_scene(_first_example(typed), first, list(every), choosing(WEIGHT.name), _onward(view))
    if not (others := [each for each in every if each != first]):
        raise InputError("A surface needs two weights, and the typed problem has one.")
    second, f = found(other, others), CostFunction.of(net, typed.problem().train, typed.lam)
    with writing(net.sizes):
        pickers = picker([each for each in every if each != second], first, choosing(WEIGHT.name))
        pickers += picker(others, second, choosing(OTHER_WEIGHT.name))
        return surface_scene(
            landscape(f, [every[first] - 1, every[second] - 1], typed.alpha), [first, second], typed.alpha, pickers
        )


def _first_example(typed: TypedProblem) -> Trace:
    """With J as that example's cost."""
    net, (X, Y) = typed.network, typed.problem().train
    summed = Network(net.thetas, net.activation, net.cost, net.bias, replace(net.convention, average="none"))
    return backprop(summed, X[:1], Y[:1])


def _onward(view: str) -> str:
    following = list(WHY_VIEW.options)[list(WHY_VIEW.options).index(view) + 1]
    return button(f"{_(WHY_VIEW.options[following])} →", {WHY_VIEW.name: following, STEP.name: "start"})
