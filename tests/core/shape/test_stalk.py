import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafgui.core.drawn.kinds import KINDS
from leafgui.core.geometry.region import Region, enclosed_by, union
from leafgui.core.shape.stalk import find_stalk, stalk_from, stalk_length_px
from tests.blades import blade_outline

SIMPLE_KINDS = [name for name, kind in KINDS.items() if not kind.leaflet_pairs]


def polygon(*points):
    return enclosed_by(np.array(points, float))


def oval(x, y, half_width, half_height):
    turn = np.linspace(0, 2 * np.pi, 200)
    return polygon(*zip(x + half_width * np.cos(turn), y + half_height * np.sin(turn), strict=True))


def bar(top, bottom, half_width=4):
    return polygon(
        (-half_width, top), (half_width, top), (half_width, bottom), (-half_width, bottom)
    )


def iou(one, other):
    return one.overlap_px(other) / union([one, other]).area_px


BLADE = oval(0, -200, 110, 200)


@given(st.floats(0, 360), st.floats(0.5, 3), st.integers(60, 600))
def test_the_stalk_is_found_at_any_angle_size_and_length(angle, zoom, length):
    pose = cv2.getRotationMatrix2D((0, 0), angle, zoom)[:, :2].T
    blade, stem = (enclosed_by(part.outline @ pose) for part in (BLADE, bar(-20, length)))
    tissue = union([blade, stem])
    stalk = find_stalk(tissue)
    assert iou(stalk, stem.without(blade)) > 0.9
    assert stalk.overlap_px(tissue) == stalk.area_px
    assert len(tissue.without(stalk).parts()) == 1
    assert stalk_length_px(stalk) == pytest.approx(length * zoom, rel=0.08)


def test_a_bent_stalk_is_measured_along_its_curve():
    turn = np.linspace(-0.1, np.pi / 2, 80)
    arcs = [np.column_stack([200 - r * np.cos(turn), r * np.sin(turn)]) for r in (196, 204)]
    stalk = find_stalk(union([BLADE, polygon(*arcs[0], *arcs[1][::-1])]))
    assert stalk_length_px(stalk) == pytest.approx(100 * np.pi, rel=0.04)


def test_a_swollen_end_belongs_to_the_stalk():
    stem = union([bar(-20, 200), oval(0, 200, 13, 18)])
    assert iou(find_stalk(union([BLADE, stem])), stem.without(BLADE)) > 0.95


def test_the_cut_lies_inside_a_sinus():
    heart = BLADE.without(polygon((0, -70), (45, 5), (-45, 5)))
    stalk = find_stalk(union([heart, bar(-90, 150)]))
    assert -70 < stalk.y < -50


def test_a_drip_tip_stays_even_when_it_is_longer_than_the_stalk():
    tipped = union([BLADE, polygon((-18, -390), (0, -540), (18, -390))])
    assert find_stalk(tipped) is None
    assert find_stalk(union([tipped, bar(-20, 50)])).y > -5


def test_a_compound_leaf_keeps_its_axis():
    leaflets = [oval(x, y, 62, 24) for x in (-62, 62) for y in (0, -120, -240)]
    stalk = find_stalk(union([bar(-260, 150), oval(0, -320, 24, 62), *leaflets]))
    assert 0 < stalk.y < 20
    assert stalk.contains((0, 148))


@pytest.mark.parametrize("kind", SIMPLE_KINDS)
def test_lobes_and_spines_are_not_stalks(kind):
    assert find_stalk(enclosed_by(blade_outline(kind))) is None


@pytest.mark.parametrize(
    "tissue",
    [
        union([BLADE, bar(-20, 14, half_width=2)]),
        bar(0, 600),
        oval(0, 0, 12, 400),
        Region(np.ones((1, 500), bool)),
        Region(np.ones((1, 1), bool)),
        Region(np.zeros((5, 5), bool)),
    ],
    ids=["stub", "needle", "grass", "hair", "pixel", "empty"],
)
def test_no_stalk(tissue):
    assert find_stalk(tissue) is None


@pytest.mark.parametrize("half_width", [0, 4])
@pytest.mark.parametrize("x", [0, 3, -12])
def test_the_cut_moves_to_a_point_on_or_beside_the_stalk(x, half_width):
    stalk = stalk_from(union([BLADE, bar(-20, 200, half_width)]), (x, 80))
    assert iou(stalk, bar(80, 200, half_width)) > 0.95


def test_a_cut_through_the_blade_takes_the_smaller_side():
    tissue = union([BLADE, bar(-20, 200)])
    stalk = stalk_from(tissue, (70, -60))
    assert stalk.contains((0, 190))
    assert stalk.contains((0, -10))
    assert not stalk.contains((0, -200))


def test_a_point_far_from_the_leaf_cuts_nothing():
    assert stalk_from(BLADE, (500, 500)) is None


def test_real_poplars_lose_a_long_thin_stalk(data):
    for file in sorted((data / "swedish" / "Populus tremula").iterdir())[:5]:
        tissue = Region(cv2.imread(str(file))[..., 0] < 170).parts(most=1)[0]
        stalk = find_stalk(tissue)
        assert stalk_length_px(stalk) > 0.25 * max(tissue.mask.shape)
        assert stalk.area_px < 0.08 * tissue.area_px
