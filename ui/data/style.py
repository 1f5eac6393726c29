"""The page's own stylesheet, in the colours that all pages share."""

from functools import cache
from pathlib import Path

from ui import colors


@cache
def sheet() -> str:
    variables = "".join(f"--data-{name}: {color};" for name, color in colors.NAMED.items())
    return f"<style>.stApp {{{variables}}}{Path(__file__).with_name('page.css').read_text('utf-8')}</style>"
