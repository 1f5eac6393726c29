"""The first card: the score beside its rivals, what that shows, and every reason to doubt it."""

import streamlit as st

from nncore.formulas import numbers
from nncore.formulas.text import _
from nncore.messages import N_
from nncore.models.evaluation import Measure, Verdict
from nncore.unroll import layout_name
from ui.data import session, tables
from ui.data.analysis import Analysis
from ui.shell import escape

MEASURES: dict[Measure, str] = {"accuracy": N_("Accuracy"), "auc": N_("AUC"), "r2": N_("R²")}
VERDICTS: dict[Verdict, str] = {
    "untested": N_("Nothing was tested: every row was used to train."),
    "too few": N_("So few test rows cannot tell the models apart."),
    "too few rare": N_("Too few test rows belong to a rare class to judge the models."),
    "nothing": N_("The network found nothing that predicts the test rows."),
    "luck": N_("The network's lead over a constant answer is small enough to be luck."),
    "close": N_("Network and linear model are too close to call."),
    "network": N_("The hidden units pay off: the network beats the linear model."),
    "linear": N_("The linear model does better here: hidden units do not help."),
}
NOTABLE = 0.02  # the share of copies from which the card mentions them
MOST_TARGETS = 6  # whose scores are listed


def draw(source: str, analysis: Analysis) -> None:
    data, result, scores = analysis.data, analysis.result, analysis.result.fitting
    count = len(result.rows)
    tables.title(
        _(MEASURES[scores.measure]),
        _("on {count:,} rows that it never saw", count=count)
        if result.tested
        else _("on the {count:,} rows that it trained on", count=count),
    )
    rivals = [
        (_("Network {layout}", layout=layout_name(analysis.model.network.sizes)), scores.network),
        (_("Linear model"), scores.linear),
        (_("Always the mean") if scores.measure == "r2" else _("Always the commonest class"), scores.constant),
    ]
    bars = "".join(
        f"<div><span>{escape.html(name)}</span><b>{escape.html(written(score, scores.measure))}</b>"
        f'<i><i style="width:{max(score, 0):.1%}"></i></i></div>'
        for name, score in rivals
    )
    text = "".join(f'<section class="warning">{tables.openable(warning)}</section>' for warning in data.warnings)
    text += "".join(f"<p>{escape.html(sentence)}</p>" for sentence in sentences(analysis))
    st.html(f'<div class="data-scores">{bars}{text}</div>')
    if data.giveaways:
        st.button(
            _("Leave it out") if len(data.giveaways) == 1 else _("Leave them out"),
            icon=":material/visibility_off:",
            help=_("Do so unless they are known before the target is, or learning this rule is the point."),
            key="data_leave_out",
            on_click=session.revise,
            args=(source,),
            kwargs={"roles": dict.fromkeys(data.giveaways, "ignore")},
        )


def sentences(analysis: Analysis) -> list[str]:
    data, result, scores = analysis.data, analysis.result, analysis.result.fitting
    said = [_(VERDICTS[result.verdict])]
    if data.is_tiny:
        said = [_("Nothing was tested: a table this small has no rows to spare.")]
    elif result.tested and (data.giveaways or len(data.extreme_rows)):
        said = []  # the score then speaks of those columns or rows, and not of the models
    if scores.measure == "auc":
        said.append(
            _(
                "AUC is how often a row of a class ranks above one outside it; 0.5 is guessing. "
                "Accuracy says little here: {network:.1%}, against {constant:.1%} for the commonest class.",
                network=result.score,
                constant=result.constant_score,
            )
        )
    if len(data.recipe.outputs) > 1:
        pairs = zip(data.recipe.outputs[:MOST_TARGETS], scores.by_target, strict=False)
        each = [f"{output.column} {written(score, scores.measure)}" for output, score in pairs]
        each += ["…"] * (len(data.recipe.outputs) > MOST_TARGETS)
        said.append(_("Each score is the mean over the targets: {scores}.", scores=", ".join(each)))
    if result.tested and data.copies >= max(2, NOTABLE * len(data.table.frame)):
        said.append(_("{count:,} rows are copies. None of the test rows has a copy in training.", count=data.copies))
    return said


def written(score: float, measure: Measure) -> str:
    return numbers.score(score, measure == "accuracy")
