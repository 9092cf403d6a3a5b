import numpy as np
import pytest

from leafgui.core.geometry.outline import as_complex, as_points
from leafgui.core.geometry.region import Region, enclosed_by, union
from leafgui.core.shape.leaflets import leaflets_of, split_leaflets
from tests.blades import blade_outline
from tests.core.shape.test_stalk import BLADE, SIMPLE_KINDS, bar, iou, oval


def moved(region, by):
    """Turned and enlarged about the origin by a complex factor."""
    return enclosed_by(as_points(as_complex(region.outline) * by))


def pinnate():
    pairs = [oval(x, y, 62, 24) for x in (-63, 63) for y in (0, -90, -180)]
    return [*pairs, oval(0, -300, 24, 62)], [bar(-250, 150, half_width=3)]


def palmate(count):
    turns = np.exp(1j * np.linspace(-1.7, 1.7, count))
    stalklets = [moved(bar(-40, 0, half_width=3), turn) for turn in turns]
    return [moved(oval(0, -130, 32, 100), turn) for turn in turns], [*stalklets, bar(0, 200)]


@pytest.mark.parametrize("zoom", [1, 4])
@pytest.mark.parametrize("leaf", [pinnate(), palmate(3), palmate(5)], ids=["pinnate", "3", "5"])
def test_a_compound_leaf_splits_into_its_leaflets(leaf, zoom):
    leaflets, axis = ([moved(part, zoom * np.exp(0.4j)) for part in parts] for parts in leaf)
    tissue = union(leaflets + axis)
    found = split_leaflets(tissue)
    assert len(found) == len(leaflets)
    assert all(max(iou(leaflet, part) for part in found) > 0.93 for leaflet in leaflets)
    assert sum(part.area_px for part in found) == union(found).overlap_px(tissue)


@pytest.mark.parametrize("kind", SIMPLE_KINDS)
def test_a_simple_leaf_is_one_however_lobed(kind):
    tissue = enclosed_by(blade_outline(kind))
    assert split_leaflets(tissue) == [tissue]


def test_holes_do_not_make_leaflets():
    eaten = BLADE.without(oval(-50, -200, 45, 30)).without(oval(50, -200, 45, 30))
    assert split_leaflets(eaten) == [eaten]


def test_leaflets_that_overlap_side_by_side_are_parted():
    leaflets = [oval(x, y, 70, 27) for x in (-71, 71) for y in (0, -90, -131, -220)]
    found = leaflets_of(union([*leaflets, bar(-240, 10, half_width=3)]))
    assert len(found) == len(leaflets)
    assert all(max(iou(leaflet, part) for part in found) > 0.8 for leaflet in leaflets)


@pytest.mark.parametrize("shape", [(1, 1), (1, 400), (3, 3)])
def test_specks_are_simple(shape):
    speck = Region(np.ones(shape, bool))
    assert split_leaflets(speck) == [speck]
