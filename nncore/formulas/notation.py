"""How a book writes each quantity."""

from nncore.formulas.tree import Formula, Index, Quantity, Symbol


class Notation:
    """The notes': a layer in brackets above, and the indices below."""

    def symbol(self, quantity: Quantity) -> Formula:
        above = quantity.example if quantity.layer is None else quantity.layer
        return Symbol(quantity.name, "" if above is None else f"({above})", indices(*quantity.index), quantity.role)


def indices(*index: Index) -> str:
    """Side by side, or with commas where 1, 12 could be taken for 11, 2."""
    return ("," if any(len(str(part)) > 1 for part in index) else "").join(map(str, index))


NOTES = Notation()
