"""Every weight: the verdict for each layer, what the check costs, and the whole table."""

import streamlit as st

from nncore import MISTAKES
from nncore.diagnosis.checker import Timing
from ui import escape, jobs, scene
from ui.checking import evidence
from ui.checking.bench import check_of, checker_of, extent
from ui.i18n import _, say
from ui.markup import panel
from ui.notation import num
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup
from ui.shell import page, player


def show(setup: Setup, model: Configuration) -> None:
    player.show(_scene(model), setup, key="all")
    page.prose()
    check = check_of(model, None)
    st.markdown(
        _(
            "The course calls a relative difference below 10⁻⁹ right. One figure can mislead both ways, so here each "
            "entry is held to the error that its own measurement can have, and each layer gets its own verdict."
        )
    )
    if check.blind_spots:
        st.markdown(_("With these settings, the following mistakes would pass too. Try another λ or ε_init."))
        st.markdown("\n".join(f"- {escape.markdown(say(MISTAKES[name].what))}" for name in check.blind_spots))
    evidence.table(check, _("Backpropagation"))


@jobs.cached
def _scene(model: Configuration) -> bytes:
    check = check_of(model, None)
    panels = [
        panel("verdict", evidence.verdict(check, extent(model))),
        panel("evidence", evidence.layers(check, _("backpropagation"), digits=6, most_columns=12)),
        panel("timing", _timing(checker_of(model).timing())),
    ]
    return scene.pack("checked overview", panels)


def _timing(timing: Timing) -> str:
    times = {
        _("One backward pass"): (timing.backward, "delta"),
        _("The notes' check: two forward passes for each weight"): (timing.loop, "forward"),
    }
    longest = max(timing.loop, timing.backward)
    bars = "".join(
        f'<span>{name}</span><div><i class={role} style="width:{seconds / longest:.3%}"></i></div>'
        f"<b>{_duration(seconds)}</b>"
        for name, (seconds, role) in times.items()
    )
    lesson = _(
        "Check once, then turn it off: it takes {ratio:,.0f} times as long.", ratio=timing.loop / timing.backward
    )
    how = _(
        "Timed on {timed} of {n:,} weights. The more weights, the wider the gap.", timed=timing.timed, n=timing.weights
    )
    return f"<p><b>{lesson}</b> <small>{how}</small></p><div class=times>{bars}</div>"


def _duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{num(seconds * scale)} {unit}"
