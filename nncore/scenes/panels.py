"""The parts of a scene. Each panel is drawn by the module of its name in `player/`. Texts are HTML unless noted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from nncore.arrays import Array, Indices

Levels = NDArray[np.int8]  # see `colors.levels`
Settings = Mapping[str, str]  # a change that the page around the player is asked to make


@dataclass
class Panel:
    area: str  # of the stage's grid


@dataclass
class Text(Panel):
    html: str | Sequence[str]  # fixed, or a piece for each frame


@dataclass
class Answers:
    """What Python knows of a student's answers. Their browser keeps them under `key`."""

    key: str
    topic: str
    answers: dict[str, str]
    is_revealed: bool = False  # the working is on show, before a right answer


@dataclass
class Choices(Panel):
    """Buttons or an answer box, which keep the keyboard's focus from one scene to the next."""

    html: str
    memory: Answers | None = None


@dataclass
class Editor(Panel):
    """A form. It sends "type", with the text of every box."""

    html: str
    is_shaped: bool  # or else the layout cannot be read just now, and the form that is on show should stay
    texts: Mapping[str, str]
    faults: Mapping[str, str]
    turn: int


@dataclass
class Slider(Panel):
    """Picks the frame, in the place of the bar under the picture."""

    label: str


@dataclass
class Tabs(Panel):
    """The scene's CSS says which panels each name shows. The first is chosen."""

    labels: Mapping[str, str]


@dataclass
class Series:
    x: Array | Indices
    y: Array
    color: str  # a name from `colors.NAMED`, or "ink"
    name: str = ""
    dash: Sequence[float] = ()
    opacity: float = 1
    whole: bool = False  # drawn in full, whatever the frame


@dataclass
class Point:
    x: float
    y: float
    color: str
    label: str = ""


@dataclass
class Plot:
    """A line chart. Its texts are plain."""

    x: str
    y: str  # which is its title too
    series: Sequence[Series]
    marks: Sequence[Point] = ()
    x_range: Sequence[float] | None = None
    y_range: Sequence[float] | None = None
    x_labels: Sequence[str] | None = None  # for x = 0, 1, 2, …
    whole_x: bool = False  # ticks only at whole numbers
    shrinking_x: bool = False  # x stands for 10⁻ˣ
    log_y: bool = False  # it has no place for 0, so a line breaks off there
    note: str = ""


@dataclass
class Curves(Panel):
    plots: Plot | Sequence[Plot]  # one that fills in as the frames go by, or one for each frame


@dataclass
class Unit:
    layer: int
    index: int  # 0 is the bias unit
    symbol: str
    name: str


@dataclass
class Net:
    """The units and edges of a diagram. Elsewhere they are referred to by their positions here."""

    units: Sequence[Unit]
    more: Sequence[str]  # for each layer, a plain label for the units that are left out
    edges: Indices  # pairs of units: from, to
    weight_symbols: Sequence[str]
    edit_weight: Settings | None  # with {time}, {l}, {i}, {j} and {value} to be filled in
    words: Mapping[str, str]


@dataclass
class Neurons(Panel):
    """A network with a picture in each unit."""

    net: Net
    side: int
    inputs: Levels
    pictures: Levels  # for each frame
    weights: Array
    unit_tip: str
    heads: Sequence[str] = ()  # above each layer
    corner: str = ""


@dataclass
class Scatter:
    at: Array  # from 0 to 1
    colors: Levels  # as a surface's bytes are
    shapes: Indices


@dataclass
class Surface(Panel):
    """What a network predicts across a plane, with the training examples and then the test ones on top."""

    side: int
    shades: int  # a byte is class × shades + shade, where the shade goes as the root of that class's lead
    opacities: Array  # for evenly spaced leads, from none to the largest
    frames: Levels
    points: Sequence[Scatter]
    legend: str
    alt: str


@dataclass
class Tiles(Panel):
    """A wall of small pictures."""

    title: str | Sequence[str]
    frames: Levels
    width: int
    height: int
    count: int = 1
    columns: int = 1
    tone: str | None = None  # one colour, in the place of the signed ones
    captions: Sequence[str] = ()


@dataclass
class Weights(Panel):
    """A matrix as numbers, each row beside its unit's picture. Arrays have a piece for each frame."""

    title: str
    note: str
    heads: Sequence[str]
    names: Sequence[str]  # of the rows, plain
    values: Array
    levels: Levels
    side: int
    pictures: Levels


@dataclass
class Sketch(Panel):
    """A pad to draw on. It sends "strokes"."""

    title: str
    clear: str


@dataclass
class Stretch:
    """A matrix, and its stretch of the unrolled vector."""

    rows: int
    columns: int
    start: int
    stop: int
    color: str
    label: str
    name: str  # plain


@dataclass
class Ribbon(Panel):
    """Matrices above the vector that they unroll into. Arrays have an element for each entry of the vector."""

    matrices: Sequence[Stretch]
    by_rows: bool
    shades: Array
    biases: NDArray[np.uint8]
    readout: str  # a template for the `fields`
    fields: Mapping[str, Indices]  # `l`, `i0` and `j` place the entry
    alt: str


@dataclass
class Board:
    """Every number that the stepper's diagram can show for one example and one set of weights."""

    values: Sequence[str]
    deltas: Sequence[str]
    targets: Sequence[str]
    tips: Sequence[str]
    inputs: Sequence[float]
    weights: Array
    slopes: Array | None  # of J against each of them
    own_slopes: Array | None  # of this example's cost, where that is not J
    note: str  # plain
    cost: str
    example: int
    time: int
    editable: bool


@dataclass
class Highlights:
    """What one step shows on the diagram."""

    board: int
    with_value: Sequence[int]  # the units whose a is on show
    with_delta: Sequence[int]
    focus: Sequence[int]
    dropped: Sequence[int]  # bias units to cross out
    sums: Sequence[tuple[int, str]]  # units that hold z, and not yet a
    lit: Sequence[int]  # the edges in play
    labels: Sequence[tuple[int, str]]
    tone: Literal["plain", "delta"]  # of the labels
    flow: Literal["forward", "delta", "both"] | None  # which way the arrows point
    asks: Literal["value", "delta", "labels"] | None  # what "predict first" hides
    weights: Array | None  # in the place of the board's, during an update
    cost: bool  # whether J is on show


@dataclass
class Diagram(Panel):
    net: Net
    titles: Sequence[str]  # plain
    boards: Sequence[Board]
    steps: Sequence[Highlights]
    edit_input: Settings | None  # with {time}, {example}, {j} and {value}


@dataclass
class Matrix:
    label: str
    role: str
    rows: int
    columns: int
    levels: Levels
    width: int  # of `levels`, which may be thinned out
    cells: Sequence[str] | None  # None if it is too large to read
    row: int | None = None  # in play; with `column`, just that entry
    column: int | None = None
    out_row: int | None = None  # crossed out
    out_column: int | None = None
    known: int | None = None  # rows from here on have not been computed yet
    result: bool = False
    note: str | None = None  # plain, in the place of its shape


@dataclass
class Listing:
    place: str
    html: str


@dataclass
class Question:
    asked: str
    replies: Sequence[tuple[float, float, bool, str]]  # two bounds on a {given} answer, whether it is right, and why


@dataclass
class Explanation:
    """What one step says beside the diagram."""

    say: str
    symbols: str
    numbers: str
    latex: str  # of both lines, as plain text
    figure: Sequence[Matrix | str] | Plot  # matrices with the signs between them, or a chart
    code: Sequence[str]
    why: str
    question: Question | None


@dataclass
class Story(Panel):
    steps: Sequence[Explanation]
    code: Mapping[str, Listing]
