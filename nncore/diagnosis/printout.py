"""Numbers as Octave, MATLAB, NumPy or a spreadsheet print them, with how much each may have been rounded.

The text is only ever matched against patterns. Nothing in it is evaluated.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from nncore.arrays import Array
from nncore.messages import InputError

MAX_CHARACTERS = 200_000
LARGEST = 1e100

NUMBER = r"[-+]?(?:\d{1,40}(?:\.\d{0,60})?|\.\d{1,60})(?:[eEdD][-+]?\d{1,3})?"
SURROUNDINGS = [  # lines of a terminal that the program did not print, or that hold none of its numbers
    r"K?>>|octave(?:-gui|-cli)?(?::\d+)?>|In ?\[\d*\]:|\.\.\.:|\.\.\. [a-z ]|[Ww]arning:|警告",
    r"(?:\([\w. -]{1,40}\) ?)?(?:\[?[\w.-]{1,40}@[\w.-]|[\w.-]{1,40}:\S{1,80} \S{1,40}\$)",
    r"(?:\([\w. -]{1,40}\) ?)?(?:[$❯➜λ] ?(?![ =]*[=\d])|[%>] [a-z.])",
    r"(?:\([\w. -]{1,40}\) ?)?(?:PS )?(?:[A-Za-z]:[\\/]|~?/[\w.]|~ ?[$%])|(?:ba|z)sh-[\d.]{1,9}\$",
    r"Process finished with|(?:进程|進程|程序)已[结結]束",
    r"\[(?:Running|Done|Finished)|=+ RESTART|Press any key|请按任意键",
]
PROMPT = re.compile("|".join(SURROUNDINGS))
PYTHON_WARNING = re.compile(r"^.{0,300}:\d{1,6}: \w{0,40}Warning: .*(?:\n  \S.*)?", re.MULTILINE)
FAILURE = re.compile(
    r"^\W{0,80}(?:\w{0,40}Error +)?Traceback \(most recent"
    r"|^(?:error: |parse error|Error (?:using|in) |Undefined |Unrecognized "
    r"|错误使用|出错|未定义|函数或变量)",
    re.MULTILINE,
)
LAST_WORDS = re.compile(r"^(?:[\w.]{0,60}(?:Error|Exception)|error): (?!called from).*", re.MULTILINE)
REMARK = re.compile(r"#(?! name: \w+$)|%|sep=|```|-{3,}[-, ;]*$")
NEXT_NAME = re.compile(r"(?<=[\d\])])[,;]? {1,3}(?=(?:\d{1,3}\.)?[^\W\d][\w.]{0,30} {0,2}[=:])")  # J = 2.1, grad = …
LABEL = re.compile(r"(?:# name: )(\w+)$|Out ?\[\d+\]:|((?:\d{1,3}\.)?[^\W\d][\w ().]{0,60}?) {0,2}[=:]")
HEADING = re.compile(r"(?:[^\W\d]\w*+|[ ,;:.()-]++)++")  # words, and no number
COLUMNS = re.compile(
    r"(?:Columns? |[列欄] ?|第? ?(?=.{1,24}[列欄]$))(\d+)(?: ?(?:through|and|to|至|到|和) ?\d+)?(?: ?[列欄])?:?"
)
FACTOR = re.compile(rf"(?:Common scale factor is )?({NUMBER}) ?\*")
WRAPPING = re.compile(
    r"\b(?:np\.|numpy\.)?(?:array|matrix|tensor|Array|OrderedDict|float\d\d)(?=\()"
    r"|\b(?:dtype=[\w.]+|shape=\([\d, ]*\)|grad_fn=<\w+>|requires_grad=True|device= ?\w+(?::\d)?)"
    r"|\b\d{1,9}[×x]\d{1,9}[a-z ]{0,30}$"
)
ACCOUNTING = re.compile(r"(?<![\w(])\((\d{0,40}[.,]\d{1,60})\)")  # a spreadsheet's (0.25), and not float64(0.25)
TOKEN = re.compile(r"[][;]|[^][;,()\s]+")


class Block(NamedTuple):
    """One printed variable. Its rows need not be equally long."""

    name: str
    rows: list[int]  # how many numbers each has
    values: Array  # in reading order
    rounding: Array  # how far each value may be from the number that was printed

    @property
    def shape(self) -> tuple[int, int] | None:
        return (len(self.rows), self.rows[0]) if len(set(self.rows)) == 1 else None

    @property
    def is_vector(self) -> bool:
        return 1 in (self.shape or ())

    def matrix(self) -> Array:
        """Rows of unequal length are one vector that was wrapped."""
        return self.values.reshape(self.shape or (1, -1))


def read_blocks(text: str) -> list[Block]:
    """Every variable in a printout, in order."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            "This is longer than {limit:,} characters. Upload a file, or use fewer examples.", limit=MAX_CHARACTERS
        )
    if failure := FAILURE.search(text):
        words = LAST_WORDS.findall(text)[-1:] or text[failure.start() :].splitlines()
        raise InputError(
            "This is an error message: your code stopped before it printed a gradient. Mend this first: {words}",
            words=words[0].strip()[:200],
        )
    reader, text = _Reader(), PYTHON_WARNING.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, line in enumerate(_plain(text).splitlines(), start=1):
        line = " ".join(line.split())
        if PROMPT.match(line):
            reader.begin()
        elif not REMARK.match(line):
            for statement in NEXT_NAME.split(WRAPPING.sub("", line)):
                reader.read(statement.strip(" ,;"), number)
    return [draft.finished() for draft in reader.drafts if any(draft.rows)]


def _plain(text: str) -> str:
    """The text with ordinary digits, minus signs and decimal points, and no quotes."""
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("−–\"'{}\ufeff\u200b", "--      "))
    text = ACCOUNTING.sub(r"-\1", text)
    # A gradient is not made of whole numbers, so without any point, the comma in 0,25 is one.
    if not re.search(r"\d\.|\.\d|,[-+\deE]{1,60},\S", text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return text


@dataclass
class _Draft:
    name: str = ""
    rows: list[list[Decimal]] = field(default_factory=list)
    factor: float = 1.0

    def finished(self) -> Block:
        printed = [number for row in self.rows for number in row]
        values = self.factor * np.array(printed, dtype=np.float64)
        return Block(self.name, [len(row) for row in self.rows], values, abs(self.factor) * _rounding(printed))


class _Reader:
    """Goes through the lines, starting a new draft at each name, blank line or outer bracket."""

    def __init__(self) -> None:
        self.drafts = [_Draft()]
        self.depth = 0  # of brackets
        self.last = ""  # token
        self.row = 0  # the row that the next number joins
        self.in_columns = False  # a wide matrix is printed a few columns at a time

    def read(self, line: str, number: int) -> None:
        while (label := LABEL.match(line)) and not COLUMNS.fullmatch(line):
            self.begin(label[1] or label[2] or "")
            line = line[label.end() :].strip()
        if columns := COLUMNS.fullmatch(line):
            if columns[1] == "1":
                self.begin()
            self.row, self.in_columns = 0, True
        elif factor := FACTOR.fullmatch(line):
            self.begin()
            self.drafts[-1].factor = float(_number(factor[1], number))
        elif HEADING.fullmatch(line) and any(map(str.isalpha, line)) and not _not_finite(line):
            self.begin(line)
        elif line:
            self.take(TOKEN.findall(line), number)
        elif not (self.depth or self.in_columns):
            self.begin()

    def begin(self, name: str = "") -> None:
        """Starts a variable. A name and a factor wait for their numbers."""
        if self.drafts[-1].rows:
            self.drafts.append(_Draft())
        self.drafts[-1].name = name or self.drafts[-1].name
        self.row, self.in_columns = 0, False

    def take(self, tokens: list[str], line: int) -> None:
        for token in tokens:
            if token == "[":
                if not self.depth or self.last == "[":
                    self.begin()
                self.depth += 1
            elif token == "]":
                self.depth = max(0, self.depth - 1)
                if self.depth and self.last != "]":
                    self.end_row()
                else:  # in a list of matrices, each is a variable
                    self.begin()
            elif token == ";":
                if self.depth:  # outside brackets it is a spreadsheet's separator
                    self.end_row()
            else:
                rows = self.drafts[-1].rows
                if self.row == len(rows):
                    rows.append([])
                rows[self.row].append(_number(token, line))
            self.last = token
        if self.depth < 2:  # inside [[ ]], a long row wraps
            self.end_row()

    def end_row(self) -> None:
        self.row = min(self.row + 1, len(self.drafts[-1].rows))


def _not_finite(word: str) -> bool:
    return re.match(r"[-+]?(?:nan?|inf|infinity)\b", word, re.IGNORECASE) is not None


def _number(token: str, line: int) -> Decimal:
    if re.fullmatch(NUMBER, token):
        number = Decimal(token.lower().replace("d", "e"))
        if abs(number) < LARGEST:
            return number
    elif "..." in token:
        raise InputError("Line {line} has “...” in place of some numbers. Print them all: grad.tolist().", line=line)
    elif not _not_finite(token):
        raise InputError(
            "Line {line} has “{word}”, which is not a number. Give what your code printed, not the code.",
            line=line,
            word=token[:30],
        )
    raise InputError(
        "Line {line} has “{word}”, so your code overflowed. Look for log(0) or a division by zero.",
        line=line,
        word=token[:30],
    )


def _rounding(printed: list[Decimal]) -> Array:
    """Half a unit in the last digit. A 0 or a 0.5 among longer numbers has only lost its trailing zeros."""
    last = np.array([number.as_tuple().exponent for number in printed], dtype=np.float64)
    first = np.array([number.adjusted() if number else -np.inf for number in printed])
    nonzero = np.isfinite(first)
    if not nonzero.any():
        return np.zeros(len(printed))
    # Programs print either so many decimals or so many significant digits. Allow for the coarser of the two.
    decimals, digits = (np.quantile(count[nonzero], 0.25, method="lower") for count in (-last, first - last))
    return 0.5 * 10 ** np.minimum(last, np.maximum(-decimals, first - digits))
