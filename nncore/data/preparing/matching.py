"""Which of a second file's columns are a model's: by name, or by position where either file has no names."""

from collections import Counter

from nncore.data.lists import listed
from nncore.data.preparing.recipe import Recipe
from nncore.data.reading.table import Table
from nncore.data.spelling import key
from nncore.messages import InputError


def match_columns(recipe: Recipe, table: Table) -> dict[str, str]:
    """The table's column for each input."""
    features = [encoder.column for encoder in recipe.inputs]
    named = table.header and (recipe.header or set(features) <= set(table.names))
    found = _by_name(recipe, table.names) if named else _by_position(recipe, table, features)
    if missing := [name for name in features if name not in found]:
        raise InputError("The model needs these columns, which are missing: {columns}.", columns=listed(missing))
    return {name: found[name] for name in features}


def _by_name(recipe: Recipe, theirs: list[str]) -> dict[str, str]:
    exact = set(theirs) & set(recipe.columns)
    others = [name for name in theirs if name not in exact]
    uses = Counter(map(_loosely, others))
    loose = {_loosely(name): name for name in others if uses[_loosely(name)] == 1}
    matched = {name: name if name in exact else loose.pop(_loosely(name), None) for name in recipe.columns}
    return {ours: name for ours, name in matched.items() if name is not None}


def _by_position(recipe: Recipe, table: Table, features: list[str]) -> dict[str, str]:
    """A skipped, empty column may have been one of ours, or only a stray separator. Both readings have to agree."""
    spaced = table.names
    for at in table.empty:
        spaced.insert(at, "")
    without_targets = [name for name in recipe.columns if name not in recipe.targets]
    layouts = {len(ours): ours for ours in (features, without_targets, recipe.columns)}
    readings = [
        {name: col for name, col in zip(layouts[len(theirs)], theirs, strict=True) if col and name in features}
        for theirs in (table.names, spaced)
        if len(theirs) in layouts
    ]
    if not readings:
        raise InputError(
            "Without names, columns are matched by position. The file has {count}, and the model needs {needed}.",
            count=len(table.names),
            needed=len(without_targets),
        )
    if readings[0] != readings[-1]:
        raise InputError(
            "The file has empty columns and no names, so its columns cannot be matched. "
            "Add a header, or write NA in the gaps."
        )
    return readings[0]


def _loosely(name: str) -> str:
    return key(name).replace("_", "").replace(" ", "")
