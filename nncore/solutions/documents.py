"""An outline written out: as HTML for the page, as Markdown, and as a LaTeX document."""

from base64 import b64encode
from collections.abc import Iterable

from nncore.formulas.html import html, typeset
from nncore.formulas.latex import inline, latex, prose
from nncore.formulas.sentences import Written, fill
from nncore.formulas.text import _
from nncore.messages import Message
from nncore.scenes import colors
from nncore.scenes.drawing import Drawing
from nncore.scenes.export import player_files
from nncore.solutions.outline import Heading, Item
from nncore.translation import locale

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath, graphicx, tikz%s}
\setcounter{MaxMatrixCols}{12}
\setcounter{secnumdepth}{0}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.7em}
\setlength{\lineskip}{0.5em}
%% A line of working breaks at its signs. A matrix or the diagram shrinks if it is too wide.
\newcommand{\working}[1]{{\raggedright\hangindent=2em $\displaystyle #1$\par}}
\newsavebox{\measured}
\newcommand{\fitted}[1]{\sbox{\measured}{#1}%%
  \ifdim\wd\measured>\linewidth\resizebox{\linewidth}{!}{\usebox{\measured}}\else\usebox{\measured}\fi\par}
"""
_CHINESE_FONTS = {"zh-Hans": "gbsn", "zh-Hant": "bsmi"}


def as_html(items: Iterable[Item]) -> str:
    def part(item: Item) -> str:
        match item:
            case Heading(level, text):
                return f"<h{level + 1}>{html(text)}</h{level + 1}>"
            case Drawing():
                return item.svg()
            case Message():
                return f"<p>{html(item)}</p>"
        return f"<p class=line>{typeset(item)}</p>"

    return "".join(map(part, items))


def as_markdown(items: Iterable[Item]) -> str:
    def words(written: Written) -> str:
        return fill(written, words) if isinstance(written, Message) else inline(written)

    def part(item: Item) -> str:
        match item:
            case Heading(level, text):
                return f"{'#' * (level + 1)} {words(text)}"
            case Drawing():
                tints = "".join(f"--{name}:{color};" for name, color in colors.NAMED.items())
                style = f"svg{{{tints}--ink:#000;--paper:#fff;--line:#ccc;background:#fff;font-family:sans-serif}}"
                picture = item.svg().replace(">", f"><style>{style}{player_files()['drawing.css']}</style>", 1)
                return f"![{_('The network')}](data:image/svg+xml;base64,{b64encode(picture.encode()).decode()})"
            case Message():
                return words(item)
        return f"$$\n{latex(item)}\n$$"

    return "\n\n".join([f"# {_('Worked solution')}", *map(part, items)]) + "\n"


def as_latex(items: Iterable[Item]) -> str:
    """For pdfLaTeX. Chinese needs its CJK package."""

    def part(item: Item) -> str:
        match item:
            case Heading(level, text):
                return rf"\{'sub' * (level - 1)}section{{{prose(text)}}}"
            case Drawing():
                return f"\\fitted{{{item.tikz()}}}"
            case Message():
                return prose(item)
        line = latex(item)
        return rf"\fitted{{$\displaystyle {line}$}}" if "bmatrix" in line else rf"\working{{{line}}}"

    body = "\n\n".join([rf"{{\LARGE {prose(Message('Worked solution'))}}}", *map(part, items)])
    if font := _CHINESE_FONTS.get(locale().language):
        body = f"\\begin{{CJK*}}{{UTF8}}{{{font}}}\n{body}\n\\clearpage\n\\end{{CJK*}}"
    return f"{_PREAMBLE % (', CJKutf8' if font else '')}\\begin{{document}}\n{body}\n\\end{{document}}\n"
