import cv2
import numpy as np
import pytest

from leafgui.core.geometry.components import components
from leafgui.core.geometry.region import Region


@pytest.mark.parametrize("density", [0, 0.05, 0.4, 0.7, 1])
@pytest.mark.parametrize("shape", [(1, 1), (1, 30), (30, 1), (57, 83)])
def test_areas_and_boxes_are_those_that_opencv_counts(shape, density):
    mask = np.random.default_rng(0).random(shape) < density
    labels, areas, boxes = components(mask)
    _, known, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    assert np.array_equal(labels, known)
    assert np.array_equal(np.column_stack([boxes, areas])[1:], stats[1:])
    assert areas[0] == 0


@pytest.mark.parametrize("density", [0, 0.1, 0.3, 0.45, 0.6, 0.8, 1])
def test_the_borders_tell_the_area_of_the_holes(density):
    rng = np.random.default_rng(0)
    for _ in range(300):
        region = Region(rng.random(rng.integers(1, 40, 2)) < density)
        assert region.holes_px == region.filled().area_px - region.area_px
