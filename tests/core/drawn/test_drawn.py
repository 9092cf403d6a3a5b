import os
import subprocess
import sys

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafgui.core.analysis import analyse
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import _PAGE_LAYOUT, leaf_picture, sample_page
from leafgui.core.geometry import outline
from leafgui.core.picture import MM_PER_INCH, ResolutionTag
from leafgui.core.recognition.verdict import Verdict
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.workflows.identify.identify import Identifier, Search
from tests.blades import blade_outline

seeds = st.integers(0, 2**32)


def ink(rgb):
    """Paper is nearly white, and no leaf has much blue in it."""
    return rgb[..., 2] < 160


def objects(rgb):
    """A row of x, y, width, height and area for each thing on the paper."""
    return cv2.connectedComponentsWithStats(ink(rgb).view(np.uint8))[2][1:]


def silhouette(points):
    mask = np.zeros((200, 200), np.uint8)
    cv2.fillPoly(mask, [(points - outline.centroid(points) + 100).round().astype(np.int32)], 1)
    return mask.view(bool)


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()


@given(st.sampled_from(list(KINDS)), seeds, st.floats(20, 2000))
def test_outlines_are_clockwise_and_as_long_as_asked(kind, seed, length_px):
    points = blade_outline(kind, seed, length_px)
    assert outline.area(points) > 0
    assert np.ptp(points[:, 1]) == pytest.approx(length_px)


@pytest.mark.parametrize("kind", KINDS)
def test_the_picture_shows_the_outlined_blade(kind):
    (blade,) = objects(leaf_picture(kind, 3, stalk=False))
    points = blade_outline(kind, 3)
    assert blade[2:4] == pytest.approx(np.ptp(points, axis=0), abs=4)
    assert blade[4] == pytest.approx(outline.area(points), rel=0.02)


@pytest.mark.parametrize("kind", KINDS)
def test_the_stalk_hangs_from_the_blade_within_a_margin(kind):
    rgb = leaf_picture(kind)
    assert rgb.dtype == np.uint8
    (whole,) = objects(rgb)
    (blade,) = objects(leaf_picture(kind, stalk=False))
    assert whole[3] > blade[3] + 10
    assert ink(rgb).sum() == ink(rgb)[40:-40, 40:-40].sum()
    rows = ink(rgb).sum(axis=1)
    assert rows[rows > 0][-8:].max() < 15


def test_leaves_vary_but_most_resemble_their_own_kind():
    references = {kind: silhouette(blade_outline(kind, 0, 100)) for kind in KINDS}
    for kind in KINDS:
        leaf = silhouette(blade_outline(kind, 1, 100))
        overlaps = {name: overlap(leaf, other) for name, other in references.items()}
        assert max(overlaps, key=overlaps.get) == kind
        assert overlaps[kind] < 0.99


def test_a_seed_gives_the_same_leaf_in_another_process():
    script = (
        "from leafgui.core.drawn.pictures import *; print(leaf_picture('Quercus robur', 7).sum())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment)
    assert int(printed) == leaf_picture("Quercus robur", 7).sum()


def test_the_sample_is_an_a4_scan_of_six_separate_leaves():
    page = sample_page()
    assert (page.width, page.height, page.tag) == (1754, 1240, ResolutionTag(150, True))
    heights_mm = objects(page.rgb)[:, 3] * MM_PER_INCH / page.tag.dpi
    assert len(heights_mm) == 6
    assert ((heights_mm > 60) & (heights_mm < 140)).all()
    assert ink(page.rgb).sum() == ink(page.rgb)[20:-20, 20:-20].sum()


def test_the_sample_is_named_rightly_by_outline_alone():
    identifier = Identifier(Search(appearance=False), Task())
    answers = identifier.answers(analyse(sample_page(), Recipe()), Task())
    assert {answer.matches[0].species for answer in answers} == set(_PAGE_LAYOUT)
    assert answers[0].verdict is Verdict.MATCH
    assert [answer.verdict for answer in answers].count(Verdict.MATCH) >= 3


def test_even_the_palest_sample_leaf_survives_a_plain_threshold():
    page = sample_page()
    _, dark = cv2.threshold(page.grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    assert overlap(dark.view(bool), ink(page.rgb)) > 0.99
