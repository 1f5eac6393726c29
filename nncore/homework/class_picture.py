"""How a class did: a bar for each question, and the slip that was made most."""

from html import escape

from nncore.formulas.html import html
from nncore.formulas.text import _
from nncore.homework.marks import Marks, Tally
from nncore.practice.exercises import TOPICS
from nncore.scenes.markup import sentence
from nncore.scenes.panels import Text
from nncore.scenes.scene import Scene


def class_scene(marks: Marks) -> Scene:
    names = {
        "right": _("right"),
        "follow-through": _("follow-through"),
        "slip": _("a named slip"),
        "wrong": _("wrong"),
        "unreadable": _("unreadable"),
        "blank": _("blank"),
    }
    rows = "".join(
        _row(number, each, names, each is marks.hardest) for number, each in enumerate(marks.tallies, start=1)
    )
    key = "".join(f"<span><i class={outcome}></i>{name}</span>" for outcome, name in names.items())
    return Scene(
        "tallied",
        [Text("say", _finding(marks)), Text("bars", f"<div class=tallies>{rows}</div><p class=key>{key}</p>")],
    )


def _finding(marks: Marks) -> str:
    hardest, scores = marks.hardest, [score for score in marks.scores.values() if score is not None]
    said = _(
        "{count} of {all} handed in, with a mean of {mean:.1f} out of {most}.",
        count=len(scores),
        all=len(marks.scripts),
        mean=sum(scores) / len(scores),
        most=len(marks.tallies),
    )
    if not hardest.mistaken:
        return f"<p><b>{_('No answer was wrong.')}</b> {said}</p>"
    number, title = marks.tallies.index(hardest) + 1, _(TOPICS[hardest.topic].title)
    worst = sentence(
        "Q{number}, {title}, went wrong most: for {count}.", number=number, title=title, count=hardest.mistaken
    )
    address = escape(hardest.link.removeprefix("/"))
    onward = f'<button class=chip data-open="{address}">{_("Open this step for the lecture")} →</button>' * bool(
        address
    )
    return f"<p><b>{worst}</b> {said}</p>{onward}"


def _row(number: int, tally: Tally, names: dict[str, str], is_hardest: bool) -> str:
    bar = "".join(
        f'<i class={outcome} style="flex-grow:{count}" title="{name}">{count}</i>'
        for outcome, name in names.items()
        if (count := tally.outcomes[outcome])
    )
    slips = "".join(f"<b>{count}×</b> {html(tally.causes[name])}" for name, count in tally.slips.most_common(1))
    marked, title = " class=hardest" * bool(is_hardest and tally.mistaken), escape(_(TOPICS[tally.topic].title))
    return f"<span{marked}>Q{number} {title}</span><div>{bar}</div><small>{slips}</small>"
