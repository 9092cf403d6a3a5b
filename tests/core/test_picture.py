import cv2
import numpy as np
import pytest

from leafgui.core.picture import Picture, shrink


@pytest.mark.parametrize("size", [(3508, 2480), (1201, 2999), (700, 500), (4001, 3), (90, 60)])
def test_a_small_copy_is_the_mean_of_what_it_covers(size):
    blots = np.random.default_rng(0).integers(0, 256, (12, 12, 3), np.uint8)
    rgb = cv2.resize(blots, size, interpolation=cv2.INTER_CUBIC)
    small = Picture(rgb).small_rgb(200)
    assert max(small.shape[:2]) == min(200, max(size))
    assert small.shape == shrink(rgb, 200).shape
    if min(size) > 50:
        exact = cv2.resize(rgb, small.shape[1::-1], interpolation=cv2.INTER_AREA)
        assert cv2.absdiff(small, exact).mean() < 1.5


def test_fine_stripes_do_not_alias():
    stripes = np.zeros((1000, 3000, 3), np.uint8)
    stripes[:, ::2] = 200
    assert np.unique(Picture(stripes).small_grey(311)).tolist() == [100]
