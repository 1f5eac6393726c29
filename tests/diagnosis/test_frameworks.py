"""scikit-learn's and PyTorch's own networks and gradients. The tests of PyTorch run where it is installed."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.neural_network import MLPClassifier, MLPRegressor

import nncore as nn
from nncore.diagnosis.assignments import ASSIGNMENTS
from nncore.diagnosis.snippets import SNIPPETS
from nncore.diagnosis.submission import read_variables

X, LABELS = np.random.default_rng(0).normal(size=(9, 3)), np.arange(9) % 3


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("activation", ["logistic", "relu", "identity"])
def test_an_mlp_predicts_the_same(activation):
    options = {"hidden_layer_sizes": (3, 3), "activation": activation, "max_iter": 5, "random_state": 0}
    for labels in (LABELS, LABELS > 0):
        model = MLPClassifier(**options).fit(X, labels)
        ours = nn.Network.from_params(model).predict(X)
        assert_allclose(ours, model.predict_proba(X)[:, -ours.shape[1] :])
    model = MLPRegressor(**options).fit(X, X[:, 0])
    assert_allclose(nn.Network.from_params(model).predict(X)[:, 0], model.predict(X))
    with pytest.raises(nn.InputError, match="fit"):
        nn.Network.from_params(MLPRegressor())


@pytest.fixture
def torch():
    module = pytest.importorskip("torch")
    module.manual_seed(0)
    return module


@pytest.mark.parametrize("loss", ["CrossEntropyLoss", "MSELoss", "BCEWithLogitsLoss"])
@pytest.mark.parametrize("has_biases", [True, False])
def test_autograd_is_right(torch, loss, has_biases):
    class Net(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.fc1, self.fc2, self.out = (torch.nn.Linear(3, 3, has_biases) for _ in range(3))

        def forward(self, x):
            return self.out(self.fc2(self.fc1(x).relu()).tanh())

    model, x, y = Net(), torch.tensor(X, dtype=torch.float32), torch.tensor(LABELS)
    J = getattr(torch.nn, loss)()(model(x), y if loss == "CrossEntropyLoss" else torch.eye(3)[y])
    with pytest.raises(nn.InputError, match="backward"):
        nn.diagnose(model, x, y)
    J.backward()
    grads, vector = [each.grad for each in model.parameters()], torch.nn.utils.parameters_to_vector
    for params, given in [
        (model, None),
        (model.state_dict(), grads),
        (model.parameters(), vector(grads)),
        (model, str(grads)),
    ]:
        report = nn.diagnose(params, x, y, given, J)
        assert (report.passed, "relu, tanh" in str(report.reading)) == (True, True)
    assert nn.diagnose(model, x, y, [9 * each for each in grads], J).passed is False
    assert_allclose(nn.Network.from_params(model).predict(X), model(x).detach(), atol=1e-6)


def test_other_modules_are_refused(torch):
    for between in (torch.nn.GELU(), torch.nn.Dropout(), torch.nn.LayerNorm(4)):
        with pytest.raises(nn.InputError, match="Linear layers"):
            nn.Network.from_params(torch.nn.Sequential(torch.nn.Linear(3, 4), between, torch.nn.Linear(4, 2)))


@pytest.mark.parametrize("factor", [None, 1, 5])
def test_the_snippet(torch, factor, capsys):
    def cost_function(model, X, y, lam):
        J = torch.nn.functional.cross_entropy(model(X), y) + lam / 10 * sum(
            (each.weight**2).sum() for each in model[::2]
        )
        return J if factor is None else (J, [factor * each for each in torch.autograd.grad(J, model.parameters())])

    exec(SNIPPETS["torch"].code(ASSIGNMENTS["small"]), {"cost_function": cost_function})
    report = ASSIGNMENTS["small"].diagnose(read_variables(capsys.readouterr().out))
    assert (report.passed, report.mistakes) == ((False, ["not-averaged"]) if factor == 5 else (True, []))
