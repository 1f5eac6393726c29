"""The parts of /digits that use a finished network: the page's own, or one that the visitor loads."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

import nncore as nn
from nncore.data.limits import MAX_UNPACKED_BYTES
from nncore.formulas.text import _, plain
from nncore.problems import digits as course
from nncore.scenes.training import digits
from ui import jobs
from ui.settings import EXAMPLE, data_choice
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup
from ui.shell import charts, escape, player
from ui.shell.uploads import uploader


@dataclass(frozen=True)
class Loaded:
    name: str
    network: nn.Network
    costs: tuple[float, float]  # on all 5,000 digits, at λ = 0 and λ = 1
    accuracy: float


def _load(name: str, content: bytes) -> Loaded:
    net, (X, Y) = course.read_weights(content), data_choice.all_digits()
    return Loaded(name, net, (nn.cost(net, X, Y), nn.cost(net, X, Y, lam=1)), nn.accuracy(net.predict(X), Y))


def weights_uploader() -> Loaded | None:
    """A file that cannot be used leaves the previous weights in place."""
    state = st.session_state
    with st.popover(_("Your weights"), icon=":material/upload:"):
        label = _("Your ex4weights.mat: Theta1 and Theta2, with output 10 for the digit 0")
        uploader(label, "weights_file", lambda *file: state.update(weights_waiting=file), width=400)
        if file := state.pop("weights_waiting", None):
            try:
                state["weights"] = jobs.run(lambda: _load(*file), need=MAX_UNPACKED_BYTES)
            except nn.InputError as error:
                st.error(escape.markdown(plain(error.message)))
        if "weights" in state:
            st.button(_("Go back to the trained network"), on_click=state.pop, args=("weights",))
    return state.get("weights")


def examples_for(chosen: Configuration) -> nn.Examples:
    """The digits that the page's own network has not trained on; all of them for weights that were loaded."""
    return (None if "weights" in st.session_state else chosen.data.load().test) or data_choice.all_digits()


def summary(loaded: Loaded) -> None:
    text = _(
        "On all 5,000 digits, {file} gives **J = {J0:.4f}** at λ = 0 and **J = {J1:.4f}** at λ = 1, and reads "
        "**{accuracy:.1%}** correctly.",
        file=escape.markdown(loaded.name),
        J0=loaded.costs[0],
        J1=loaded.costs[1],
        accuracy=loaded.accuracy,
    )
    st.container(key="banner").info(text, icon=":material/fact_check:")


def mistakes(net: nn.Network, examples: nn.Examples) -> None:
    h = jobs.run(lambda: net.predict(examples.X))
    order = np.argsort(course.DIGITS)
    matrix, gallery = st.columns([4, 5], gap="large")
    with matrix:
        charts.confusion(nn.confusion(h, examples.Y)[np.ix_(order, order)], sorted(map(str, course.DIGITS)), height=520)
    with gallery:
        player.show(digits.mistakes_scene(h, examples).pack(), key="gallery")


def drawing(setup: Setup, net: nn.Network, examples: nn.Examples) -> None:
    """The pad has a player of its own, so that a new reading never interrupts a stroke.

    What is read is what was touched last: the ink, or the example. Choosing an example leaves the ink on the pad.
    """
    state, example = st.session_state, setup[EXAMPLE]
    if not player.was_shown("pad"):  # the pad is new, and so blank
        state.pop("strokes", None)
    pad, result = st.columns([1, 2], gap="large")
    with pad:
        player.show(
            digits.pad_scene().pack(),
            key="pad",
            on={"strokes": lambda strokes: state.update(strokes=(example, strokes))},
        )
    with result:
        if state.get("strokes", (example,))[0] != example:
            del state["strokes"]
        if strokes := state.get("strokes", (example, []))[1]:
            scene = jobs.run(lambda: digits.reading_scene(net, course.from_strokes(strokes), _("Sized and centred")))
        else:
            scene = digits.reading_scene(net, examples.X[[example - 1]], _("Example {example}", example=example))
        player.show(scene.pack(), key="reading")
