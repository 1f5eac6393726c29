"""Sentences for people, kept apart from their values so that an interface can translate them."""

from collections.abc import Callable


class Message:
    """A `str.format` template and its values. `str(message)` is the English sentence."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str]) -> str:
        """The sentence in another language. A value that is itself a message is translated too."""
        values = {name: v.render(translate) if isinstance(v, Message) else v for name, v in self.values.items()}
        return translate(self.template).format(**values)

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class InputError(ValueError):
    """Data or settings that cannot be used. The message names the cause."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.message = Message(template, **values)

    def __str__(self) -> str:
        return str(self.message)
