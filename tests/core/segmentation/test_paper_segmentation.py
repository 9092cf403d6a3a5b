import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage.filters import threshold_otsu

from leafgui.core.analysis import analyse
from leafgui.core.picture import Picture
from leafgui.core.segmentation.growing import Grower
from leafgui.core.segmentation.threshold import otsu
from leafgui.core.work.recipe import METHODS, Recipe
from tests.drawings import paper, with_ellipse

AREA = np.pi * 150 * 70
THRESHOLD, GROWING = Recipe("threshold"), Recipe("region-growing")


def areas(rgb, recipe):
    return [leaf.tissue.area_px for leaf in analyse(Picture(rgb), recipe).leaves]


@given(st.integers(0, 10_000))
def test_otsu_parts_pixels_as_scikit_image_does(seed):
    rng = np.random.default_rng(seed)
    modes = [rng.normal(rng.uniform(30, 220), 20, rng.integers(500, 5000)) for _ in range(2)]
    grey = np.clip(np.concatenate(modes), 0, 255).astype(np.uint8)
    level, _ = otsu(np.bincount(grey, minlength=256))
    assert np.array_equal(grey > level, grey > threshold_otsu(grey))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("background", "leaf"), [((245, 245, 240), (50, 110, 40)), ((10, 10, 10), (170, 220, 150))]
)
def test_every_method_finds_dark_on_light_and_light_on_dark(method, background, leaf):
    rgb = with_ellipse(paper(1500, 900, background), colour=leaf)
    assert areas(rgb, Recipe(method)) == [pytest.approx(AREA, rel=0.01)]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [(600, 400), (1, 1), (3000, 2)])
def test_blank_paper_has_no_leaf(method, size):
    grain = np.random.default_rng(0).integers(0, 4, (*size[::-1], 1), np.uint8)
    assert areas(paper(*size) + grain, Recipe(method)) == []


def test_the_threshold_keeps_only_the_longest_boundary():
    rgb = with_ellipse(with_ellipse(paper()), centre=(50, 50), axes=(30, 20))
    analysis = analyse(Picture(rgb), THRESHOLD)
    assert (len(analysis.leaves), len(analysis.segmentation.rejects)) == (1, 1)
    assert analysis.leaves[0].tissue.contains((300, 200))


def test_the_threshold_can_be_moved():
    rgb = with_ellipse(with_ellipse(paper(), colour=(150,) * 3), axes=(75, 35), colour=(20,) * 3)
    assert areas(rgb, THRESHOLD.with_setting("level", 200)) == [pytest.approx(AREA, rel=0.01)]
    assert areas(rgb, THRESHOLD.with_setting("level", 99)) == [pytest.approx(AREA / 4, rel=0.01)]


def test_colour_parts_what_grey_cannot():
    rgb = with_ellipse(paper(colour=(200, 90, 110)), colour=(70, 145, 60))
    assert areas(rgb, GROWING) == [pytest.approx(AREA, rel=0.01)]
    assert areas(rgb, GROWING.with_setting("channels", "grey")) == []


def test_a_seed_picks_its_object():
    rgb = with_ellipse(with_ellipse(paper()), centre=(60, 50), axes=(40, 20))
    seeded = Recipe("region-growing", seeds=((60, 50),))
    assert areas(rgb, seeded) == [pytest.approx(np.pi * 800, rel=0.02)]


def test_a_region_follows_its_running_mean_and_not_its_seed():
    rgb = paper(90, 10, (100,) * 3)
    rgb[:, 0], rgb[:, 60:] = 80, 118
    grower = Grower(rgb, "grey", tolerance=10)
    grower.grow(0, 0)
    assert grower.labels.all()


def test_every_pixel_gets_a_region():
    noise = np.random.default_rng(0).integers(0, 256, (60, 80, 3), np.uint8)
    grower = Grower(noise, "colour", tolerance=5)
    grower.grow_the_rest()
    assert grower.labels.min() >= 1
