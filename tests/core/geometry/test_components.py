import cv2
import numpy as np
import pytest

from leafgui.core.geometry.components import components


@pytest.mark.parametrize("density", [0, 0.05, 0.4, 0.7, 1])
@pytest.mark.parametrize("shape", [(1, 1), (1, 30), (30, 1), (57, 83)])
def test_areas_and_boxes_are_those_that_opencv_counts(shape, density):
    mask = np.random.default_rng(0).random(shape) < density
    labels, areas, boxes = components(mask)
    _, known, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    assert np.array_equal(labels, known)
    assert np.array_equal(np.column_stack([boxes, areas])[1:], stats[1:])
    assert areas[0] == 0
