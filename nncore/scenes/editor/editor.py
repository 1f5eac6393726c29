"""The form, beside the diagram and the answers that it gives."""

from collections import deque

from nncore.formulas import symbols as s
from nncore.formulas.html import html, typeset
from nncore.formulas.numbers import number, table
from nncore.formulas.tree import equal
from nncore.messages import InputError, Message
from nncore.network import Network
from nncore.problems.draft import CHOICES, DEFAULTS, Draft, Reading
from nncore.problems.typed import TypedProblem
from nncore.scenes.drawing import Drawing
from nncore.scenes.editor.form import form
from nncore.scenes.editor.grids import examples_are_columns, with_pastes
from nncore.scenes.markup import badge, sentence
from nncore.scenes.panels import Editor, Text
from nncore.scenes.scene import Scene
from nncore.solutions.outline import weights
from nncore.trace import backprop
from nncore.translation import writing


def editor_scene(draft: Draft, turn: int = 0, actions: str = "") -> Scene:
    """`turn` is the last of the browser's sendings that the draft takes in. `actions` lead on from a whole problem."""
    reading = draft.read()
    with writing(reading.sizes):
        faults = reading.faults | with_pastes(draft)[1]
        texts = {box: draft[box] for box in [*draft.texts, *DEFAULTS, *CHOICES, *(f"g{l}" for l in range(2, 10))]}
        is_shaped = not faults.keys() & {"sizes", "m"}
        editor = Editor(
            "form", form(reading), is_shaped, texts, {box: html(fault) for box, fault in faults.items()}, turn
        )
        try:
            picture, answers = _answers(reading.problem) if reading.problem else _unfinished(reading)
        except InputError as error:  # the numbers overflow
            picture, answers, actions = _unfinished(reading)[0], f"<p>{html(error.message)}</p>", ""
        answers += f"<p class=actions>{actions}</p>" * bool(reading.problem)
        return Scene("typed", [editor, Text("drawing", picture), Text("answers", answers)])


def _unfinished(reading: Reading) -> tuple[str, str]:
    say = sentence("Put right what is marked, and the answers come back. Nothing that you typed is lost.")
    return (
        f"<div class=unfinished>{Drawing(Network(reading.thetas)).svg()}</div>",
        f"<p class=reply>{badge('unclear')}{say}</p>",
    )


def _answers(typed: TypedProblem) -> tuple[str, str]:
    with writing(decimals=typed.decimals):
        trace = backprop(typed.network, *typed.problem().train, typed.lam)
        h = trace.a[len(trace.a)].T if examples_are_columns() else trace.a[len(trace.a)]
        lines = [typeset(equal(s.h, table(h, "forward") if h.size > 1 else number(h.item(), "forward")))]
        if typed.Y is None:
            say = Message("With no targets, this is the forward pass alone.")
        else:
            [last] = deque(typed.updates(), maxlen=1)
            lines.append(typeset(equal(s.J, number(trace.cost))))
            say = Message("These are the weights after update {count}.", count=typed.update_count)
        after = "" if typed.Y is None else f"<p data-answer>{''.join(map(typeset, weights(last.after)))}</p>"
        return Drawing(
            typed.network, trace
        ).svg(), f"<div><p>{''.join(lines)}</p><small>{html(say)}</small>{after}</div>"
