"""Each mistake's formula beside the right one. «» marks where they differ."""

from nncore import MISTAKES
from ui.i18n import _
from ui.markup import badge, sentence, typeset

_HIDDEN = "δ⁽ˡ⁾ = (Θ⁽ˡ⁾)ᵀδ⁽ˡ⁺¹⁾"

FORMULAS = {  # right, wrong
    "bias-regularized": ("D = Δ/m + λΘ/m, «j ≥ 1»", "D = Δ/m + λΘ/m, «j ≥ 0»"),
    "penalty-not-averaged": ("D = Δ/m + «λΘ/m»", "D = Δ/m + «λΘ»"),
    "penalty-missing": ("D = Δ/m «+ λΘ/m»", "D = Δ/m"),
    "not-averaged": ("D = «Δ/m» + λΘ/m", "D = «Δ» + λΘ/m"),
    "derivative-missing": (f"{_HIDDEN} «⊙ g′(z⁽ˡ⁾)»", _HIDDEN),
    "derivative-of-activation": (f"{_HIDDEN} ⊙ g′(«z⁽ˡ⁾»)", f"{_HIDDEN} ⊙ g′(«a⁽ˡ⁾»)"),
    "derivative-at-output": ("δ⁽ᴸ⁾ = a⁽ᴸ⁾ − y", "δ⁽ᴸ⁾ = (a⁽ᴸ⁾ − y) «⊙ g′(z⁽ᴸ⁾)»"),
    "wrong-column-dropped": ("δ = (Θᵀδ)«[2:end]» ⊙ g′(z)", "δ = (Θᵀδ)«[1:end−1]» ⊙ g′(z)"),
    "last-example-only": ("Δ⁽ˡ⁾ := «Δ⁽ˡ⁾ +» δ⁽ˡ⁺¹⁾(a⁽ˡ⁾)ᵀ", "Δ⁽ˡ⁾ := δ⁽ˡ⁺¹⁾(a⁽ˡ⁾)ᵀ"),
    "row-major": ("[D₁₀, «D₂₀, D₃₀», …]", "[D₁₀, «D₁₁, D₁₂», …]"),
    "sign-flipped": ("δ⁽ᴸ⁾ = «a⁽ᴸ⁾ − y»", "δ⁽ᴸ⁾ = «y − a⁽ᴸ⁾»"),
}


def compared(bug: str) -> str:
    """The wrong rule, the right one, and how to get from one to the other."""
    right, wrong = FORMULAS[bug]
    rules = "".join(
        f'<p class="rule is-{outcome}" aria-label="{name}">{badge(outcome)}<span>{typeset(rule)}</span></p>'
        for outcome, name, rule in [("wrong", _("wrong"), wrong), ("right", _("right"), right)]
    )
    return f"<div class=rules>{rules}</div><p class=fix>{sentence(MISTAKES[bug].fix)}</p>"
