"""What a notebook shows of the library's results."""

import re
import subprocess
import sys

import numpy as np
import pytest

import nncore as nn

NET, X, Y = nn.Network.random([40, 25, 2]), np.sin(np.arange(400.0)).reshape(10, 40), np.eye(2)[np.arange(10) % 2]
TRACE = nn.backprop(NET, X, Y)


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (NET, "A 40-25-2 network with 1,077 weights"),
        (TRACE, f"J = {TRACE.cost:.6g}"),
        (nn.check_gradient(NET, X, Y), "The check passes"),
        (nn.check_gradient(NET, X, Y, 1.0, TRACE.D), "The λ term was left out"),
        (nn.train(NET, X, Y, steps=7), "Finished after 7 steps"),
        (nn.diagnose(NET, X, Y, -TRACE.gradient, TRACE.cost), "The output δ was y − a"),
    ],
    ids=range(6),
)
def test_a_summary_is_short_and_says_the_result(result, words):
    text = re.sub("<style>.*</style>|<[^>]*>", "", result._repr_html_(), flags=re.DOTALL)
    assert words in text
    assert max(len(text), len(repr(result))) < 700


def test_show_needs_only_numpy():
    code = """
import sys
sys.modules |= dict.fromkeys(["streamlit", "plotly", "pandas", "scipy"])
import nncore as nn
net, X, Y = nn.Network.random([2, 2, 1]), [[1, 2]] * 6, [[1]] * 6
run, report = nn.train(net, X, Y), nn.diagnose(net, X, Y, nn.backprop(net, X, Y).D)
for shown in [(net, X, Y), (net, X), (run,), (run, X, Y), (report,)]:
    assert nn.show(*shown)._repr_html_().startswith("<iframe")
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    with pytest.raises(nn.InputError, match="takes a network with X"):
        nn.show(NET)
