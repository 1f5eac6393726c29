"""What Python hands the browser."""

import json
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ui import scene
from ui.notation import num


def test_arrays_travel_typed_beside_the_json():
    raw = zlib.decompress(scene.pack("x", [{"y": np.array([[1.5], [-2]]), "n": np.float32(0.5), "text": "δ"}]))
    end = 4 + int.from_bytes(raw[:4], "little")
    assert json.loads(raw[4:end])["panels"] == [{"y": {"$array": ["Float32", 0, 8]}, "n": 0.5, "text": "δ"}]
    assert np.frombuffer(raw[end:], np.float32).tolist() == [1.5, -2]


@pytest.mark.parametrize("value", [float("nan"), np.float32("inf"), np.array([np.nan]), b"bytes", {1}])
def test_what_would_break_the_browser_is_refused(value):
    with pytest.raises((TypeError, ValueError)):
        scene.pack("x", [{"value": value}])


@given(st.floats(-1e300, 1e300, allow_subnormal=False))
def test_a_number_on_screen_reads_back_as_itself(value):
    plain = num(value, 4).replace("·10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    assert float(plain) == pytest.approx(value, rel=5.1e-3)
