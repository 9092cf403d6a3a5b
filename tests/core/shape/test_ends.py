import numpy as np
import pytest

from leafgui.core.axis.axis import find_axis
from leafgui.core.geometry.outline import area, as_points
from leafgui.core.shape.ends import base_shape, tip_shape

ACROSS = np.linspace(0, 1, 200)
# How far each end reaches beyond the blade's widest part, from the midrib out to the margin.
ENDS = {
    "straight": 1.6 * (1 - ACROSS),
    "round": 1.2 * np.sqrt(1 - ACROSS**2),
    "square": 0.3 * np.sqrt(1 - ACROSS**12),
    "notched": np.sqrt(1 - ACROSS**2) - 0.5 * np.exp(-5 * ACROSS),
    "tailed": np.sqrt(1 - ACROSS**2) + np.exp(-7 * ACROSS),
}


def blade(base, tip, turn):
    side = np.concatenate([ACROSS - 1j * ENDS[base], (ACROSS + 1j * (0.5 + ENDS[tip]))[::-1]])
    outline = as_points(np.concatenate([side, -side[-2:0:-1].conj()]) * 150 * np.exp(1j * turn))
    assert area(outline) > 0
    return outline, find_axis(outline, tuple(outline[0]))


@pytest.mark.parametrize("turn", [0, 2.2])
@pytest.mark.parametrize(
    ("end", "base", "tip"),
    [
        ("straight", "wedge-shaped", "pointed"),
        ("round", "rounded", "blunt"),
        ("square", "flat", "blunt"),
        ("notched", "heart-shaped", "notched"),
        ("tailed", "wedge-shaped", "drawn-out"),
    ],
)
def test_each_end_gets_its_word(end, base, tip, turn):
    assert base_shape(*blade(end, "straight", turn)).word == base
    assert tip_shape(*blade("round", end, turn)).word == tip


def test_only_distant_words_are_ruled_out():
    assert base_shape(*blade("straight", "round", 0)).arguable == {"wedge-shaped", "rounded"}
    assert tip_shape(*blade("round", "tailed", 0)).arguable == {"drawn-out", "pointed"}
