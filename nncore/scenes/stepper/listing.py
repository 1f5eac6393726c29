"""The code behind a step: a function's own lines, read from the file that is running, with its syntax marked."""

import inspect
import io
import keyword
import textwrap
import tokenize
from collections.abc import Callable
from functools import cache
from html import escape
from itertools import accumulate
from pathlib import Path
from typing import Any

from nncore.scenes.panels import Listing

KINDS = {tokenize.COMMENT: "remark", tokenize.STRING: "remark", tokenize.NUMBER: "literal"}


@cache
def listing(function: Callable[..., Any]) -> Listing:
    lines, first = inspect.getsourcelines(function)
    path = Path(inspect.getfile(inspect.unwrap(function))).relative_to(Path(__file__).parents[3])
    return Listing(f"{path.as_posix()}:{first}", highlighted(textwrap.dedent("".join(lines)).rstrip()))


def highlighted(code: str) -> str:
    starts = list(accumulate(map(len, code.splitlines(keepends=True)), initial=0))
    parts, done, previous = [], 0, ""
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        named = "keyword" if keyword.iskeyword(token.string) else "defined" if previous == "def" else None
        if kind := KINDS.get(token.type, named):
            start = starts[token.start[0] - 1] + token.start[1]
            parts += [escape(code[done:start]), f"<span class={kind}>{escape(token.string)}</span>"]
            done = start + len(token.string)
        previous = token.string
    return "".join(parts) + escape(code[done:])
