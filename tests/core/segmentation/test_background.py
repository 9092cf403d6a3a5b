import cv2
import numpy as np
import pytest

from leafgui.core.picture import Picture
from leafgui.core.segmentation.automatic import segment
from tests.drawings import paper, with_leaf


def test_paper_is_plain_even_on_a_table_under_uneven_light():
    rgb = paper(800, 600, (90, 60, 40))
    rgb[60:540, 80:720] = 240
    lit = with_leaf(rgb, (400, 300)) * np.linspace(1, 0.67, 800)[:, None]
    assert segment(Picture(lit.astype(np.uint8))).plain


@pytest.mark.parametrize("clod_px", [8, 25, 60])
def test_soil_is_not_plain(clod_px):
    clods = np.random.default_rng(0).normal((110, 85, 60), 35, (600 // clod_px, 800 // clod_px, 3))
    soil = cv2.resize(clods.clip(0, 255).astype(np.uint8), (800, 600))
    assert not segment(Picture(with_leaf(soil, (400, 300)))).plain
