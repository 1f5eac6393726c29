"""Code for a student to run: it sets an assignment up, calls their function, and prints what that returns."""

from collections.abc import Callable
from typing import NamedTuple

from nncore.diagnosis.assignments import BY_COLUMNS, Assignment
from nncore.messages import N_

PRINT = """with np.printoptions(precision=12):
    for part in result if type(result) is tuple else [result]:
        print(repr(part), end="\\n\\n")
"""


class Snippet(NamedTuple):
    code: Callable[[Assignment], str]
    language: str
    contract: str  # in Markdown, marked with N_

    @property
    def file_name(self) -> str:
        return "check_gradient.m" if self.language == "matlab" else "check_gradient.py"


def _octave(problem: Assignment) -> str:
    return f"""{problem.octave_data}
lambda = {problem.lam:g};
nn_params = [Theta1(:); Theta2(:)];
{BY_COLUMNS} = 1
format long
[J, grad] = nnCostFunction(nn_params, {", ".join(map(str, problem.network.sizes))}, X, y, lambda)
"""


def _python(problem: Assignment, lines: str, imports: str = "") -> str:
    return f"import numpy as np\n{imports}{problem.numpy_data}\nlam = {problem.lam:g}\n{lines}"


def _thetas(problem: Assignment) -> str:
    call = "result = cost_function(Theta1, Theta2, X, Y, lam)"
    return _python(problem, f"Y = np.eye({problem.network.sizes[-1]})[y]\n{call}\n{PRINT}")


def _weights_and_biases(problem: Assignment) -> str:
    lines = f"""params = dict(W1=Theta1[:, 1:], b1=Theta1[:, :1],
              W2=Theta2[:, 1:], b2=Theta2[:, :1])
X, Y = X.T, np.eye({problem.network.sizes[-1]})[:, y]
result = cost_function(params, X, Y, lam)
{PRINT}"""
    return _python(problem, lines)


def _torch(problem: Assignment) -> str:
    n, hidden, K = problem.network.sizes
    lines = f"""model = nn.Sequential(nn.Linear({n}, {hidden}), nn.Sigmoid(),
                      nn.Linear({hidden}, {K})).double()
for layer, T in zip(model[::2], [Theta1, Theta2]):
    layer.weight.data = torch.tensor(T[:, 1:])
    layer.bias.data = torch.tensor(T[:, 0])
result = cost_function(model, torch.tensor(X), torch.tensor(y), lam)
J, *grads = result if type(result) is tuple else [result]
if not grads and model[0].weight.grad is None:
    J.backward()
torch.set_printoptions(precision=12)
print("J =", J.item() if torch.is_tensor(J) else J)
print(grads or [p.grad for p in model.parameters()])
"""
    return _python(problem, lines, "import torch\nfrom torch import nn\n")


SNIPPETS = {
    "octave": Snippet(
        _octave,
        "matlab",
        N_("`nnCostFunction` is the course's: it returns J, and the gradient unrolled like `nn_params`."),
    ),
    "numpy": Snippet(
        _thetas,
        "python",
        N_(
            "`cost_function` returns J and the gradient: its matrices, or one vector in any order. A row of X is an "
            "example."
        ),
    ),
    "wb": Snippet(
        _weights_and_biases,
        "python",
        N_(
            "`cost_function` returns J and the gradients, such as a dictionary of `dW1`, `db1`, `dW2` and `db2`. Add "
            "`Z1`, `A1`, `dZ1`, … to it, and the first wrong one is found. A column of X is an example."
        ),
    ),
    "torch": Snippet(
        _torch,
        "python",
        N_("`cost_function` returns the loss, and your own gradients if you worked them out. The model gives logits."),
    ),
}

SAVING = [  # a network of one's own
    ("python", 'np.savez("check.npz", X=X, Y=Y, J=J, lam=lam,\n         **params, **grads)'),
    ("matlab", "save -v7 check.mat Theta1 Theta2 X y lambda J grad"),
]
