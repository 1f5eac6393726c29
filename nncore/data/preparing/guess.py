"""Which column to predict. No one sign settles it, so each gives points, and the most points win."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.arrays import Mask
from nncore.data.limits import MAX_CLASSES
from nncore.data.preparing.copies import is_truth_table
from nncore.data.preparing.roles import propose_uses
from nncore.data.preparing.targets import CLASS_NAME, dummy_blocks, families, propose_task, raised
from nncore.data.reading.table import Table
from nncore.messages import InputError

Candidate = tuple[str, ...]  # one column, or several that belong together
Signs = dict[str, float]

# Fitted to the conventional targets of some two hundred public tables, and rounded. docs/data.md has the method.
POINTS = {
    "target word": 6.9,
    "worth word": 6.8,
    "in the file's name": 6.4,
    "event word": 5.5,
    "class word": 2.5,
    "measure word": 2.4,
    "description word": -0.7,
    "last": 3.6,
    "last, the only count": 2.2,
    "first": 1.6,
    "first, two classes": 1.5,
    "first, the odd one out": 1.2,
    "before a closing description": 1.1,
    "last, the only classes": 0.9,
    "last, two classes": 0.4,
    "sums up other flags": 4.5,
    "two classes": 1.2,
    "even classes": 0.7,
    "sorted by class": 0.3,
    "mostly one amount": -0.4,
    "text": -0.6,
    "many labels": -2.0,
    "dummy": -2.1,
    "gaps": -3.1,
    "numbered": -3.8,
}

WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
VOCABULARY = {
    "target": r"target|outcome|y|output|out|response|result|目标|目標|结果|結果",
    "class": rf"{CLASS_NAME.pattern}|species|variety|cultivar|diagnos[ie]s|诊断|診斷",
    "event": r"surviv\w*|churn\w*|attrition|exited|left|default\w*|fraud\w*|spam|death|died|dead|disease|cancer|status"
    r"|fail(ed|ure)?|accept\w*|admi(t|tted|ssion)|approv\w*|purchased?|bought|pass(ed)?|success\w*|won|winner"
    r"|converted|bankrupt\w*|cancel\w*|clicked|placed|subscribed|decision|verdict|是否.*",
    "worth": r"price|value|tip|rent|fare|profit|revenue|sales|charges|salary|wages?|yield|mpg|.*(价|價|销量|銷量).*",
    "measure": r"quality|score|grade|rating|risk|total|cost|count|cnt|strength|final|demand|emissions?|type|group",
    "description": r"sex|gender|male|female|age|race|marital|married|education|job|occupation|region|country|state"
    r"|city|town|district|zip\w*|lat|latitude|lon|long|longitude|year|month|day|weekday|hour|season|name|notes?"
    r"|remarks?|comments?|fold|split|train|source|prev\w*|prior|history|x|input|性别|性別|年龄|年齡|备注|備註|地区|地區",
}
SURE = re.compile(f"{VOCABULARY['target']}|{VOCABULARY['class']}", re.IGNORECASE)

SAMPLE_ROWS = 3_000
ENDS = 30  # in a wide table, the target is this near to an end, or is named
RUNNERS_UP = 3


def rank_targets(table: Table) -> list[Candidate]:
    """The likeliest target, and the runners-up."""
    if len(table.names) < 2:
        if table.sheet:
            raise InputError("“{sheet}” has only one column. Learning needs a target and an input.", sheet=table.sheet)
        raise InputError("The table has only one column. Learning needs a target and an input. Check the separator.")
    bits, rows = len(table.frame).bit_length() - 1, np.arange(len(table.frame))
    if bits < len(table.names) and is_truth_table(
        table.frame.iloc[:, :bits], rows
    ):  # the other columns are its outputs
        outputs = tuple(table.names[bits:])
        return [outputs, *((name,) for name in outputs if outputs[1:])][: 1 + RUNNERS_UP]
    points = {
        each: sum(worth * signs.get(sign, 0) for sign, worth in POINTS.items())
        for each, signs in signs_of(table).items()
    }
    return sorted(points, key=points.__getitem__)[::-1][: 1 + RUNNERS_UP]  # of equals, the later


def signs_of(table: Table) -> dict[Candidate, Signs]:
    """How far each candidate shows each sign."""
    width = len(table.names)
    names = [name for j, name in enumerate(table.names) if min(j, width - 1 - j) < ENDS or SURE.fullmatch(name)]
    rows = np.unique(np.linspace(0, len(table.frame) - 1, SAMPLE_ROWS).astype(int))
    uses, frame = propose_uses(table, names, rows), table.frame[names].iloc[rows]
    usable = [name for name in names if uses[name].role != "ignore"]
    usable = usable or [name for name in names if uses[name].reason == "row number"] or names

    together = {name: family for family in families(frame) for name in family if len(family) < len(usable)}
    signs = {each: _of_values(frame, each) for each in dict.fromkeys(together.get(name, (name,)) for name in usable)}
    title = table.file.name.lower().rpartition(".")[0] if table.file else ""
    words = {each: [word.lower() for word in WORDS.findall(each[0])] if table.header else [] for each in signs}
    stems = Counter(" ".join(found) for found in words.values())
    blocks = dummy_blocks(frame)
    dummies = {name for block in blocks for name in block if blocks != [list(signs)[-1]]}  # but for one-hot labels
    flags = {name: flag for name in usable if (flag := raised(frame[name])) is not None and flag.any()}
    for each, found in signs.items():
        found["sums up other flags"] = each[0] in flags and _sums_up(flags[each[0]], flags.values())
        is_coordinate = words[each] == ["y"] and stems["x"] == stems["y"]
        found |= _of_name([] if is_coordinate else words[each], found, title)
        found["dummy"] = each[0] in dummies
        found["numbered"] = max(2, len(signs) / 2) < stems[" ".join(words[each])] < len(signs)  # one of f1, f2, f3, …
    _add_places(signs, ends_blank=width > 2 * ENDS and usable[-1] != names[-1], named=table.header)
    return signs


def _of_values(frame: pd.DataFrame, candidate: Candidate) -> Signs:
    column = frame[candidate[0]]
    is_amount, counts = propose_task("", column) == "regression", column.value_counts(normalize=True)
    classes, codes = 0 if is_amount else max(len(counts), len(candidate)), pd.factorize(column)[0]
    return {
        "amount": is_amount,
        "text": not is_numeric_dtype(column),
        "whole": is_numeric_dtype(column) and not (column.dropna() % 1).any(),
        "two classes": 0 < classes <= 2,
        "many labels": (classes > 30) + 3 * (classes > MAX_CLASSES),
        "even classes": classes > 2 and counts.max() < 1.5 / classes,
        "mostly one amount": is_amount and counts.max() > 0.4,
        "gaps": 0 if candidate[1:] or len(counts) == 1 else column.isna().mean(),
        "sorted by class": not is_amount and len(codes) >= 20 and bool(np.count_nonzero(np.diff(codes)) <= codes.max()),
    }


def _sums_up(flag: Mask, flags: Iterable[Mask]) -> bool:
    """Whether a flag is raised when any of several others is, and hardly ever else, as a failure is by its causes."""
    causes = [other for other in flags if flag[other].all() and other.sum() < flag.sum()]
    return bool(len(causes) > 1 and flag.mean() < 0.6 and np.any(causes, axis=0).sum() > 0.9 * flag.sum())


def _of_name(words: list[str], values: Signs, title: str) -> Signs:
    """A word counts for most when it is the whole name, then when it ends it, and only above values that suit it."""
    suits = {"class": not values["amount"], "event": values["two classes"], "worth": values["amount"]}
    signs: Signs = {"in the file's name": (sum(len(w) > 2 and w in title for w in words) / max(len(words), 1)) ** 2}
    for kind, pattern in VOCABULARY.items():
        found = [at for at, word in enumerate(words) if re.fullmatch(pattern, word) and (word[1:] or not words[1:])]
        weight = 0 if not found else 1 if not words[1:] else 0.7 if found[-1] == len(words) - 1 else 0.45
        signs[f"{kind} word"] = weight * (1 if suits.get(kind, True) else 0.3)
    signs["target word"] += bool(CLASS_NAME.fullmatch(" ".join(words)))  # unlike a vehicle's class
    signs["description word"] *= not any(signs[f"{kind} word"] for kind in ("target", "event", "worth"))
    return signs


def _add_places(signs: dict[Candidate, Signs], ends_blank: bool, named: bool) -> None:
    """Columns that are plainly no target, such as remarks or dummies, pass their place on to their neighbour."""
    everyone = list(signs.values())
    labels = [each for each in everyone if not each["amount"]]
    plausible = [
        each
        for each in everyone
        if not (each["dummy"] or each["many labels"] or each["gaps"] > 0.4)
        and (each["description word"] < 0.7 or (len(labels) == 1 and each is labels[0] is everyone[-1]))
    ] or everyone
    first, last = plausible[0], plausible[-1]
    last["last"] = not ends_blank  # pictures end in constant pixels
    last["last, the only classes"] = len(labels) == 1 and last is labels[0]
    last["last, the only count"] = last["amount"] and last["whole"] and sum(each["whole"] for each in everyone) == 1
    if last["text"] and not last["two classes"] and len(plausible) > 2:
        plausible[-2]["before a closing description"] = plausible[-2]["amount"]
    is_coded = not first["amount"] and (first["whole"] or first["text"])
    stands_out = is_coded and (len(labels) == 1 or sum(each["text"] for each in everyone) == first["text"] == 1)
    last["last, two classes"] = last["two classes"]
    first["first"] = 1
    first["first, two classes"] = first["two classes"] * (
        1 + (len(labels) == len(everyone) and not last["two classes"])
    )
    first["first, the odd one out"] = stands_out * (1 + (not named or len(everyone) > 10))
