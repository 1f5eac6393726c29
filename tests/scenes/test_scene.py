"""What Python hands the browser."""

import json
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest

from nncore.scenes.panels import Curves, Plot, Series, Text
from nncore.scenes.scene import Scene


def test_arrays_travel_typed_beside_the_json():
    plot = Plot("δ", "J", [Series(np.arange(2), np.array([[1.5], [-2]]), "ink", opacity=np.float32(0.5))], log_y=True)
    raw = zlib.decompress(Scene("x", [Curves("only", plot)]).pack())
    end = 4 + int.from_bytes(raw[:4], "little")
    [panel] = json.loads(raw[4:end])["panels"]
    [series] = panel["plots"]["series"]
    assert (panel["type"], panel["plots"]["x"], panel["plots"]["logY"], series["opacity"]) == ("curves", "δ", True, 0.5)
    assert "xRange" not in panel["plots"]
    assert series["y"] == {"$array": ["Float32", 8, 16]}
    assert np.frombuffer(raw[end + 8 :], np.float32).tolist() == [1.5, -2]


@pytest.mark.parametrize("value", [float("nan"), np.float32("inf"), np.array([np.nan]), b"bytes", {1}])
def test_what_would_break_the_browser_is_refused(value):
    with pytest.raises((TypeError, ValueError)):
        Scene("x", [Text("only", value)]).pack()


WITH_NUMPY_ALONE = """
import os, sys

class Blocker:
    def find_spec(self, name, path, target=None):
        if name.split(".")[0] not in {*sys.stdlib_module_names, "numpy", "nncore"}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Blocker())
environment = dict(os.environ)

import importlib, pkgutil
import nncore as nn, nncore.scenes
from nncore.problems.problem import Problem
from nncore.scenes.export import html_file
from nncore.scenes.stepper.lessons import backprop_scene
from nncore.scenes.stepper.lesson import Shown
from nncore.training.plan import Plan

for module in pkgutil.walk_packages(nncore.scenes.__path__, "nncore.scenes."):
    importlib.import_module(module.name)
net, problem = nn.Network.random([2, 3, 1]), Problem.from_shape("xor", m=20)
first, again = (backprop_scene(Shown(net, problem, Plan(steps=0))).pack() for _ in range(2))
assert first == again and "<main>" in html_file(first, "XOR", "en")
assert nn.check_gradient(net, *problem.train).passed and dict(os.environ) == environment
"""


def test_the_lecture_and_the_scenes_need_only_numpy():
    done = subprocess.run([sys.executable, "-c", WITH_NUMPY_ALONE], cwd=Path(__file__).parents[2], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
