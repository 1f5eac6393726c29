"""The page's own stylesheet, in the colours that all pages share."""

from functools import cache
from pathlib import Path

from nncore.scenes import colors


@cache
def sheet() -> str:
    variables = "".join(f"--data-{name}: {color};" for name, color in colors.NAMED.items())
    return f"<style>:root {{{variables}}}{Path(__file__).with_name('page.css').read_text('utf-8')}</style>"
