import json

import cv2
import numpy as np
import pytest

from leafgui.core.analysis import analyse, leaf_of
from leafgui.core.geometry.region import Region
from leafgui.core.lesions.doubts import NO_GREEN, PALE_PATCHES, REFLECTED_PAPER
from leafgui.core.lesions.teaching import TaughtColour
from leafgui.core.picture import Picture
from leafgui.core.scale import KnownRectangle
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work, carried_over
from leafgui.storage.work.recipes import recipe_from, recipe_record
from tests.drawings import GREEN, paper, with_ellipse

BROWN, YELLOW, RED, BLACK = (115, 70, 35), (205, 180, 50), (130, 40, 45), (22, 20, 20)
WHITE = (205, 215, 200)
AXES = 250, 120
SPOTS = (180, 190), (300, 150), (400, 230)
SPOTS_SHARE = 3 * 20**2 / np.prod(AXES)


def blade(colour=GREEN):
    return with_ellipse(paper(), axes=AXES, angle=0, colour=colour)


BLADE = (blade() != paper()).any(axis=2)


def spotted(colour, ground=GREEN):
    rgb = blade(ground)
    for centre in SPOTS:
        rgb = with_ellipse(rgb, centre, (20, 20), colour=colour)
    return rgb


def photographed(rgb):
    noise = np.random.default_rng(0).normal(0, 2, rgb.shape)
    return Picture((cv2.GaussianBlur(rgb, (0, 0), 0.7) + noise).clip(0, 255).astype(np.uint8))


def leaf_in(picture, **recipe):
    return leaf_of(picture, Region(BLADE).trimmed(), Recipe(**recipe))


def fields(rgb, **recipe):
    return leaf_in(photographed(rgb), **recipe).pressed.condition.fields()


@pytest.mark.parametrize(
    ("colour", "ground"),
    [(BROWN, GREEN), (YELLOW, GREEN), (RED, GREEN), (BLACK, GREEN), (BROWN, YELLOW)],
)
def test_spots_are_measured_and_counted(colour, ground):
    found = fields(spotted(colour, ground))
    assert found["lesion_share"] == pytest.approx(SPOTS_SHARE, abs=0.008)
    assert found["lesion_count"] == 3


def test_a_leaf_that_is_mostly_dead_is_judged_by_its_green():
    rgb = blade()
    rgb[:, :380][BLADE[:, :380]] = BROWN
    assert fields(rgb)["lesion_share"] == pytest.approx(
        BLADE[:, :380].sum() / BLADE.sum(), abs=0.02
    )


def test_the_grey_eye_of_a_lesion_counts():
    ringed = with_ellipse(blade(), axes=(40, 40), colour=BROWN)
    found = fields(with_ellipse(ringed, axes=(20, 20), colour=(170, 170, 170)))
    assert found["lesion_share"] == pytest.approx(40**2 / np.prod(AXES), abs=0.008)


def test_the_ring_round_a_shot_hole_counts():
    rgb = with_ellipse(blade(), axes=(28, 28), colour=BROWN)
    (leaf,) = analyse(
        photographed(with_ellipse(rgb, axes=(20, 20), colour=paper()[0, 0])), Recipe()
    ).leaves
    share = (28**2 - 20**2) / (np.prod(AXES) - 20**2)
    assert leaf.pressed.condition.lesions.share == pytest.approx(share, abs=0.005)


@pytest.mark.parametrize("colour", [GREEN, RED, BROWN, YELLOW, (70, 35, 70)])
def test_an_even_colour_is_healthy_in_any_light(colour):
    shaded = (blade(colour) * np.linspace(0.55, 1, 600)[:, None]).astype(np.uint8)
    assert fields(shaded)["lesion_share"] == 0


def test_veins_glare_and_the_rim_are_healthy():
    rgb = with_ellipse(blade(RED), axes=(247, 117), angle=0)
    cv2.line(rgb, (60, 200), (540, 200), RED, 6)
    for x in range(120, 480, 60):
        cv2.line(rgb, (x, 200), (x + 50, 130), YELLOW, 3)
    glare = cv2.GaussianBlur(cv2.circle(np.zeros((400, 600)), (300, 260), 25, 1, -1), (0, 0), 6)
    rgb = (rgb + glare[..., None] * (250 - rgb)).astype(np.uint8)
    assert fields(rgb)["lesion_share"] == 0


def test_a_kept_stalk_is_healthy():
    rgb = cv2.line(with_ellipse(paper(), angle=0), (450, 200), (580, 200), RED, 9)
    (leaf,) = analyse(photographed(rgb), Recipe(keep_stalks=True)).leaves
    assert leaf.pressed.condition.lesions.share == 0


@pytest.mark.parametrize(
    "rgb", [blade((0, 0, 0)), blade(), np.dstack([photographed(spotted(BLACK)).grey] * 3)]
)
def test_silhouettes_and_grey_scans_have_no_values(rgb):
    assert set(leaf_in(Picture(rgb)).pressed.condition.fields().values()) == {None}


def test_the_mean_colour_is_cielab():
    found = fields(blade())
    exact = cv2.cvtColor(np.float32([[GREEN]]) / 255, cv2.COLOR_RGB2Lab)[0, 0]
    assert [found[f"colour_{letter}"] for letter in "lab"] == pytest.approx(exact, abs=0.5)


def test_taught_colours_overrule_the_default():
    def taught(colour, diseased):
        return (TaughtColour.at(photographed(spotted(colour)), SPOTS[0], diseased=diseased),)

    assert fields(spotted(WHITE))["lesion_share"] == 0
    variegated = fields(spotted(WHITE, (70, 125, 50)), taught=taught(WHITE, True))
    assert variegated["lesion_share"] == pytest.approx(SPOTS_SHARE, abs=0.005)
    assert fields(blade(BROWN), taught=taught(BROWN, True))["lesion_share"] > 0.99
    assert fields(spotted(RED), taught=taught(RED, False))["lesion_share"] == 0
    assert fields(spotted(YELLOW), taught=taught(RED, False))["lesion_count"] == 3
    assert fields(spotted(RED), taught=taught(RED, True) + taught(RED, False))["lesion_share"] == 0


def test_taught_colours_are_stored_and_merged():
    one, other = TaughtColour((30.0, 12.0, 20.0), True), TaughtColour((50.0, 0.0, 5.0), False)
    recipe = Recipe(taught=(one,))
    assert recipe_from(json.loads(json.dumps(recipe_record(recipe)))) == recipe
    merged = carried_over(Work(recipe), Work(), Work(Recipe(taught=(other,))))
    assert merged.recipe.taught == (one, other)


def test_borders_lie_on_the_spots_in_spite_of_perspective():
    tilted = KnownRectangle(((40, 20), (560, 40), (590, 380), (10, 370)), 150, 100)
    borders = leaf_in(photographed(spotted(BROWN)), calibration=tilted).lesion_borders
    centres = sorted(((b.min(axis=0) + b.max(axis=0)) / 2).tolist() for b in borders)
    assert np.array(centres) == pytest.approx(np.array(SPOTS), abs=2)


def flags(rgb, **recipe):
    return leaf_in(photographed(rgb), **recipe).pressed.condition.flags


@pytest.mark.parametrize(
    ("rgb", "expected"),
    [
        (blade(), ()),
        (blade(RED), ()),
        (blade(YELLOW), ()),
        (spotted(BROWN), ()),
        (blade(BROWN), (NO_GREEN,)),
        (blade((170, 172, 168)), (NO_GREEN,)),
        (spotted(WHITE), (PALE_PATCHES,)),
        (with_ellipse(blade(), axes=(215, 100), angle=0, colour=(150, 175, 145)), (PALE_PATCHES,)),
    ],
)
def test_disease_that_is_not_counted_is_flagged(rgb, expected):
    assert flags(rgb) == expected


@pytest.mark.parametrize(("rgb", "diseased"), [(blade(BROWN), True), (spotted(WHITE), False)])
def test_teaching_the_colour_settles_the_doubt(rgb, diseased):
    taught = TaughtColour.at(photographed(rgb), SPOTS[0], diseased=diseased)
    assert flags(rgb, taught=(taught,)) == ()


def test_lesions_are_doubted_on_paper_whose_reflection_would_pass_for_them():
    def on(ground, rgb):
        return np.where(BLADE[..., None], rgb, np.uint8(ground))

    pink, blue = (240, 90, 140), (60, 110, 220)
    assert flags(on(pink, spotted(BROWN))) == (REFLECTED_PAPER,)
    assert flags(on(pink, blade())) == flags(on(blue, spotted(BROWN))) == ()
