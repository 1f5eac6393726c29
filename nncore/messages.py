"""Sentences for people, kept apart from their values so that an interface can translate them."""

from nncore.formulas.symbols import IN_SENTENCES


class Message:
    """A `str.format` template and its values. `str(message)` is the English sentence, in the notes' notation."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __add__(self, other: Message) -> Message:
        """One sentence after the other."""
        return Message("{first} {second}", first=self, second=other)

    def __str__(self) -> str:
        return self.template.format(**{letter: letter for letter in IN_SENTENCES} | self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class InputError(ValueError):
    """Data or settings that cannot be used. The message names the cause."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.message = Message(template, **values)

    def __str__(self) -> str:
        return str(self.message)


def N_(template: str) -> str:
    """Marks text for the catalogues that is translated later."""
    return template
