"""The verdict on every weight, with what the check costs."""

from nncore.diagnosis.checker import Timing
from nncore.diagnosis.gradcheck import GradientCheck
from nncore.formulas.numbers import num
from nncore.formulas.text import _
from nncore.scenes.gradient_check import evidence
from nncore.scenes.panels import Text
from nncore.scenes.scene import Scene


def overview_scene(check: GradientCheck, timing: Timing, extent: str) -> Scene:
    times = {
        _("One backward pass"): (timing.backward, "delta"),
        _("The notes' check: two forward passes for each weight"): (timing.loop, "forward"),
    }
    bars = "".join(
        f'<span>{name}</span><div><i class={role} style="width:{seconds / max(timing[:2]):.3%}"></i></div>'
        f"<b>{_duration(seconds)}</b>"
        for name, (seconds, role) in times.items()
    )
    moral = _("Check once, then turn it off: it takes {ratio:,.0f} times as long.", ratio=timing.loop / timing.backward)
    how = _(
        "Timed on {timed} of {n:,} weights. The more weights, the wider the gap.", timed=timing.timed, n=timing.weights
    )
    panels = [
        Text("verdict", evidence.verdict(check, extent)),
        evidence.layers(check, _("backpropagation"), digits=6, most_columns=12),
        Text("timing", f"<p><b>{moral}</b> <small>{how}</small></p><div class=times>{bars}</div>"),
    ]
    return Scene("checked overview", panels)


def _duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{num(seconds * scale)} {unit}"
