"""Users' text stays text: column, class and file names go through one of these on their way to the screen."""

import html as _html
import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds emoji, icons, arrows and bare links after Markdown has removed the backslashes.
_LATE_SYNTAX = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)


def markdown(text: object) -> str:
    """For st.markdown, st.error, labels, metrics and anything else that renders Markdown."""
    joined = _LATE_SYNTAX.sub("\N{WORD JOINER}", " ".join(str(text).splitlines()))
    return _PUNCTUATION.sub(lambda mark: "\\" + mark[0], joined)


def html(text: object) -> str:
    """For st.html."""
    return _html.escape(str(text))


def plotly(text: object) -> str:
    """For Plotly's titles, names and labels, which render tags, `%{…}` and `$…$`."""
    return _html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")
