import numpy as np

from benchmarks.measuring.lesions import SOUND_SHARE, held_out, shares, true_shares
from benchmarks.pictures import photos


def test_diseased_shares_are_near_the_authors(data):
    paths = photos(data / "lesions")[1::2]
    assert np.abs(shares(paths) - true_shares(paths, data / "lesions-masks")).mean() < 0.014


def test_sound_leaves_read_as_sound(data):
    assert np.mean(shares(held_out(data, "swedish")[::4]) < SOUND_SHARE) >= 0.9
