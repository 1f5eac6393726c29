"""The table of settings: each one's name in the URL, its label, its default and its limits."""

from nncore.diagnosis.mistakes import COURSE_MISTAKES
from nncore.formulas.notation import NOTATIONS
from nncore.messages import N_
from nncore.practice import variants
from nncore.practice.exercises import PRACTICE, TOPICS
from nncore.problems.draft import LONGEST_LINK
from nncore.problems.gallery import GALLERY, STARTER
from nncore.problems.shapes import FEATURES
from ui.guide.cards import CARDS
from ui.settings.fields import Changes, Choice, Edits, Layers, Number, Place, Several, Switch, Text, Whole

# On every page

PRESET_NAME = "preset"  # each page has its own list
STEP = Whole("step", N_("Step"), 0, 0, 100_000)
PRESENT = Switch("present", N_("Presenter view"), False)
PREDICT = Switch("predict", N_("Predict first"), False)
LANGUAGE_NAME = "lang"
NOTATION = Choice("notation", N_("Notation"), "theta", {name: each.title for name, each in NOTATIONS.items()})
GUIDE = Whole("guide", N_("Guide"), 0, 0, len(CARDS))
EVERY_PAGE = {LANGUAGE_NAME, PRESENT.name, NOTATION.name, GUIDE.name}
PLAYERS_OWN = {STEP.name, PREDICT.name}  # read and written in the browser, with no trip to the server

# The data

UPLOAD, TYPED = "own", "typed"
DATA = Choice(
    "data",
    N_("Data"),
    "circle",
    {
        UPLOAD: N_("Your data"),
        TYPED: N_("Your problem"),
        "circle": N_("Circle"),
        "xor": N_("XOR"),
        "gaussians": N_("Gaussians"),
        "moons": N_("Moons"),
        "spiral": N_("Spiral"),
        "pinwheel": N_("Pinwheel, 3 classes"),
        "blobs": N_("Blobs, 5 classes"),
        "slope": N_("Slope (regression)"),
        "hills": N_("Hills (regression)"),
        "iris": N_("Iris"),
        "wine": N_("Wine"),
        "penguins": N_("Penguins"),
        "cancer": N_("Breast cancer"),
        "mpg": N_("Auto MPG (regression)"),
        "digits": N_("Digits"),
        "pencil": N_("Three examples"),
        "xor-table": N_("XOR truth table"),
        "mazur": N_("Mazur's example"),
    },
    resets=("example", "edit", "x", "iteration"),
)
NET = Text("net", N_("Your problem"), STARTER, LONGEST_LINK, resets=DATA.resets)
POINTS = Whole("points", N_("Points"), 400, 20, 2000, (20, 40, 60, 100, 200, 400, 600, 1000, 2000), resets=("example",))
NOISE = Number("noise", N_("Noise"), 0.0, (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1))
SPLIT = Whole("test", N_("Held out for testing (%)"), 30, 10, 90, tuple(range(10, 91, 10)), resets=("example",))
INPUTS = Several(
    "inputs",
    N_("Inputs"),
    ("x1", "x2"),
    {word: feature.name for word, feature in FEATURES.items()},
    resets=("edit", "x"),
)
SEED = Whole("seed", N_("Seed"), 0, 0, 999_999, help=N_("Another seed draws other random numbers."))

# The network

HIDDEN = Layers(
    "hidden",
    N_("Hidden layers"),
    (4,),
    most_layers=8,
    most_units=64,
    help=N_("Units in each hidden layer, such as 8-8. Up to 8 layers of 64; 0 for none."),
    resets=("edit",),
)
ACTIVATION = Choice(
    "activation",
    N_("Activation {g}"),
    "sigmoid",
    {"sigmoid": N_("Sigmoid"), "tanh": "tanh", "relu": "ReLU", "linear": N_("Linear")},
)
COST = Choice(
    "cost",
    N_("Cost"),
    "logistic",
    {
        "logistic": N_("Logistic, as in the notes"),
        "softmax": N_("Softmax cross-entropy"),
        "squared": N_("Squared error, linear outputs"),
        "squared-sigmoid": N_("Squared error, sigmoid outputs"),
    },
    help=N_("Regression always uses squared error with linear outputs. With one output, softmax is the logistic cost."),
)
SPREAD = Number(
    "init",
    N_("ε_init"),
    0.0,
    (0, 0.001, 0.01, 0.05, 0.12, 0.25, 0.5, 1, 2, 4, 10),
    help=N_("Weights start between −ε and ε. The automatic ε is √(6 / (units in + units out))."),
)
EDIT = Edits("edit", N_("Edited weights"), ())

# Training

OPTIMIZER = Choice(
    "optimizer",
    N_("Optimiser"),
    "gd",
    {"gd": N_("Gradient descent"), "momentum": N_("Momentum"), "adam": "Adam", "cg": "CG", "lbfgs": "L-BFGS"},
)
ALPHA = Number(
    "alpha", N_("Learning rate {α}"), 1.0, (1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5, 1, 2, 3, 10, 30, 100)
)
LAMBDA = Number("lambda", N_("Regularisation λ"), 0.0, (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100))
PENALTY = Choice("penalty", N_("Penalty"), "l2", {"l2": "L2", "l1": "L1"}, buttons=True)
BATCH = Whole("batch", N_("Batch size"), 0, 0, 5000, (0, 1, 2, 5, 10, 20, 32, 64, 128, 256))
STEPS = Whole(
    "steps", N_("Steps"), 1000, 1, 100_000, (10, 30, 50, 100, 300, 500, 1000, 2000, 3000, 10_000, 30_000, 100_000)
)

# /forward and /backprop

STEPPER_PRESET = Choice(
    PRESET_NAME,
    N_("Preset"),
    "pencil",
    {
        "pencil": N_("Small enough for a pencil"),
        "xor": N_("XOR"),
        "notes": N_("The notes' four layers"),
        "mazur": N_("Mazur's example"),
        "deep": N_("A deep sigmoid network"),
        "digits": N_("Digits, 400-25-10"),
    },
)
EXAMPLE = Whole("example", N_("Example"), 1, 1, 5000)
DETAIL = Choice("by", N_("Detail"), "unit", {"unit": N_("By unit"), "layer": N_("By layer")}, buttons=True)
ITERATION = Whole("iteration", N_("Updates already made"), 0, 0, STEPS.high)
EDIT_X = Edits("x", N_("Edited inputs"), ())  # 0_0_example_j_value

# /problem

PROBLEM_PRESET = Choice(
    PRESET_NAME,
    N_("Published examples"),
    "start",
    {
        "start": N_("A first example"),
        **{name: each.title for name, each in GALLERY.items()},
        "empty": N_("Start empty"),
    },
)
PROBLEM_VIEW = Choice(
    "view", N_("View"), "edit", {"edit": N_("Type it in"), "solution": N_("Worked solution")}, buttons=True
)

# /why

WHY_VIEW = Choice(
    "view",
    N_("View"),
    "chain",
    {
        "chain": N_("One chain"),
        "two": N_("Two paths"),
        "paths": N_("Any weight"),
        "share": N_("Going backwards"),
        "surface": N_("The surface"),
    },
    buttons=True,
    resets=("weight", "other"),
)
OTHER_WEIGHT = Whole("other", N_("Weight"), 0, 0, 300)

# /train

TRAIN_PRESET = Choice(
    PRESET_NAME,
    N_("Experiment"),
    "first",
    {
        "first": N_("A first run"),
        "spiral": N_("The spiral"),
        "rate": N_("A learning rate too large"),
        "few": N_("Too few units"),
        "overfit": N_("Overfitting, cured by λ"),
        "vanish": N_("A vanishing gradient"),
        "race": N_("Descent against L-BFGS"),
    },
)
TRAIN_VIEW = Choice("view", N_("View"), "run", {"run": N_("One run"), "sweep": N_("Sweep λ")}, buttons=True)
PIN = Changes("pin", N_("Pinned run"), "", 8000 + LONGEST_LINK)

# /digits

DIGITS_VIEW = Choice(
    "view",
    N_("View"),
    "learn",
    {"learn": N_("Watch it learn"), "mistakes": N_("Its mistakes"), "draw": N_("Draw a digit")},
    buttons=True,
)

# /symmetry

WIDTH = Whole("width", N_("Hidden units"), 4, 2, 32, (2, 3, 4, 5, 6, 8, 12, 16, 24, 32))
DEPTH = Whole("depth", N_("Hidden layers"), 1, 1, 3, (1, 2, 3))
CONSTANT = Number("constant", N_("Every weight starts at"), 0.0, (-2, -1, -0.5, -0.1, 0, 0.1, 0.5, 1, 2))
GUARD = Switch(
    "guard",
    N_("Keep clones exact"),
    True,
    help=N_("Gives identical units one shared gradient, so that rounding errors cannot split them."),
)
NUDGE = Switch("nudge", N_("Nudge one weight by 10⁻¹²"), False)

# /data

TABLES = {
    "iris": "iris",
    "wine": "wine",
    "penguins": "penguins",
    "cancer": "breast_cancer",
    "mpg": "auto_mpg",
}  # in data/
MODEL = Choice("model", N_("Model"), "trained", {"trained": N_("The model trained above"), "saved": N_("Model")})
SAMPLE = Choice("sample", N_("Data"), "penguins", {name: DATA.options[name] for name in (UPLOAD, *TABLES)})

# /gradient-check

NONE, REVEAL = "none", "reveal"
_MISTAKES = {name: mistake.what.template for name, mistake in COURSE_MISTAKES.items()}

CHECK_VIEW = Choice(
    "view",
    N_("View"),
    "slope",
    {
        "slope": N_("One weight"),
        "all": N_("Table of all weights"),
        "plant": N_("Plant a bug"),
        "find": N_("Find the bug"),
    },
    buttons=True,
)
WEIGHT = Whole(
    "weight",
    N_("Weight"),
    0,
    0,
    10_000_000,
    help=N_("Its position in the unrolled vector, from 1. With 0, the page picks one."),
)
BUG = Choice("bug", N_("Bug"), "derivative-of-activation", {NONE: N_("No bug")} | _MISTAKES)
CASE = Whole("case", N_("Case"), 1, 1, 999_999, resets=("guess",))
GUESS = Choice("guess", N_("Your answer"), NONE, {NONE: N_("No answer yet"), REVEAL: N_("Show the answer")} | _MISTAKES)

# /code

PROBLEM = Choice(
    "problem",
    N_("Problem"),
    "small",
    {
        "small": N_("Small: 2-4-3, λ = 2"),
        "course": N_("The course's 3-5-3, λ = 3"),
        "course-0": N_("The course's 3-5-3, λ = 0"),
    },
)
OWN_NETWORK = "own"
CODE = Choice(
    "code",
    N_("Code"),
    "octave",
    {
        "octave": "Octave / MATLAB",
        "numpy": "NumPy: Θ",
        "wb": "NumPy: W, b",
        "torch": "PyTorch",
        OWN_NETWORK: N_("Your own network"),
    },
    buttons=True,
)


# /unrolling

UNROLLING_VIEW = Choice(
    "view",
    N_("View"),
    "columns",
    {"columns": N_("By columns"), "rows": N_("By rows: a bug"), "optimiser": N_("In the optimiser")},
    buttons=True,
)
LAYOUT = Layers(
    "layout",
    N_("Layer sizes"),
    (10, 10, 10, 1),
    most_layers=6,
    most_units=1000,
    least_layers=2,
    help=N_("Units in each layer, such as 400-25-10. Up to 6 layers."),
)
ENTRY = Place("entry", N_("Look up l, i, j"), (), help=N_("The layer, the row and the column, such as 2, 1, 0."))

# /practice and /homework

QUESTIONS = Several(
    "questions", N_("Questions"), PRACTICE, {name: each.title for name, each in TOPICS.items()}, resets=("topic",)
)
SHEET_LAYOUT = Layers(
    "layout",
    N_("Layer sizes"),
    (2, 2, 1),
    variants.MOST_LAYERS,
    variants.MOST_UNITS,
    least_layers=3,
    help=N_("Such as 2-3-1: three to five layers, of up to six units."),
)
BIAS = Choice(
    "bias", N_("Biases"), "learned", {"learned": N_("Learned"), "fixed": N_("Never updated"), "none": N_("None")}
)
EXAMPLES = Whole("examples", N_("Examples"), 2, 1, variants.MOST_EXAMPLES, tuple(range(1, variants.MOST_EXAMPLES + 1)))
PENALISED = Switch("penalised", N_("Penalty"), True)
DECIMALS = Whole(
    "decimals", N_("Decimals"), 3, min(variants.DECIMALS), max(variants.DECIMALS), tuple(variants.DECIMALS)
)
HOMEWORK_VIEW = Choice("view", N_("View"), "set", {"set": N_("Set it"), "mark": N_("Mark it")}, buttons=True)
TOPIC = Choice("topic", N_("Exercise"), "a", {name: each.title for name, each in TOPICS.items()}, resets=("working",))
WORKING = Switch("working", N_("Show the working"), False)
VARIANTS = Whole("variants", N_("Variants, one to a page"), 4, 1, 60)
