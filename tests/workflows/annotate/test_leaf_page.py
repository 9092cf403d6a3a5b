"""The built-in vocabulary for pages of leaves, on pictures that hold none."""

import cv2
import numpy as np
import pytest
from skimage import data as samples

from leafgui.core.picture import Picture
from leafgui.core.task import Task
from leafgui.core.work.work import Work
from leafgui.workflows.annotate.annotate import Annotator
from tests.drawings import paper

NOISE = np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8)


def first_words(rgb):
    return [each.words[0] for each in Annotator().annotate(Picture(rgb), Work(), Task())]


@pytest.mark.parametrize("rgb", [NOISE, samples.coffee()], ids=["noise", "coffee"])
def test_a_picture_with_no_leaf_gives_none(rgb):
    assert "leaf" not in first_words(rgb)


def test_things_that_are_no_leaves_are_still_regions():
    rgb = cv2.circle(paper(900, 600), (250, 300), 60, (170, 170, 175), -1)
    rgb[200:380, 550:730] = (40, 70, 190)
    assert first_words(rgb) == ["other", "other"]
