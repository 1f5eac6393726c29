"""What the renderers share: the filling in of a sentence, whose values may be formulas."""

from collections.abc import Callable
from string import Formatter

from nncore.formulas.symbols import IN_SENTENCES
from nncore.formulas.tree import Formula
from nncore.messages import Message
from nncore.translation import translate

Written = Formula | Message

_FORMATTER = Formatter()


def fill(message: Message, render: Callable[[Written], str], escape: Callable[[str], str] = str) -> str:
    """The sentence, translated. Formulas and inner sentences are rendered, and all else is escaped."""
    parts = []
    for words, name, style, conversion in _FORMATTER.parse(translate(message.template)):
        parts.append(escape(words))
        if name:
            value = message.values[name] if name in message.values else IN_SENTENCES[name]
            if isinstance(value, Written):
                parts.append(render(value))
            else:
                shown = format(_FORMATTER.convert_field(value, conversion), style or "")
                parts.append(escape(shown.replace("-", "−", shown.startswith("-") and isinstance(value, float))))
    return "".join(parts)


def spelled(sign: str) -> str:
    """An operation's sign, with the space around it."""
    return {"": "\N{THIN SPACE}", "/": "/", ",": ", ", ";": "; ", ":": ": ", "and": ",\N{EM SPACE}"}.get(
        sign, f" {sign} "
    )
