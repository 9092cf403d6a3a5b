from dataclasses import replace

import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.axis.axis import AxisMarks
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.geometry.outline import as_points
from leafgui.core.geometry.region import enclosed_by
from leafgui.core.picture import Picture
from leafgui.core.pressed import BLADE, Pressed
from leafgui.core.shape.doubts import BITTEN_COMPOUND, DOUBTFUL_BASE, MUCH_BITTEN, measuring_doubts
from leafgui.core.work.recipe import Recipe
from tests.core.herbivory.test_damage import OVAL, TURN, disc, without


def silhouette(blade):
    return Pressed(np.zeros((*blade.mask.shape, 3), np.uint8), blade.mask * BLADE)


def drawn(kind):
    return analyse(Picture(leaf_picture(kind)), Recipe()).leaves[0].pressed


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "Fagus sylvatica"])
def test_a_sound_leaf_with_its_stalk_raises_no_doubt(kind):
    assert not list(measuring_doubts(drawn(kind)))  # The beech is drawn dead and brown.


@pytest.mark.parametrize(("radius", "is_doubted"), [(60, False), (170, True)])
def test_a_large_bite_is_doubted_until_its_line_is_accepted(radius, is_doubted):
    leaf = silhouette(without(OVAL, disc(140j, radius)))
    assert (MUCH_BITTEN in measuring_doubts(leaf)) == is_doubted
    assert MUCH_BITTEN not in measuring_doubts(replace(leaf, bite_lines=leaf.damage.lines))


def test_even_small_bites_from_a_compound_leaf_are_doubted():
    leaf = drawn("Fraxinus sp.")
    parts = leaf.parts.copy()
    for leaflet in leaf.leaflets[:4]:
        x, y = leaflet.inner_point
        nearest = min(leaflet.outline @ (1, 1j), key=lambda point: abs(point - complex(x, y)))
        parts[disc(nearest, 20).within((0, 0, *parts.shape[::-1]))] = 0
    assert BITTEN_COMPOUND in measuring_doubts(replace(leaf, parts=parts))


def test_a_base_that_nothing_shows_is_doubted_until_the_user_places_it():
    assert not list(measuring_doubts(silhouette(OVAL)))  # Either end will do.
    star = enclosed_by(as_points(TURN * (200 + 50 * (TURN**5).real))).trimmed()
    leaf = replace(silhouette(star), bite_lines=())
    assert list(measuring_doubts(leaf)) == [DOUBTFUL_BASE]
    assert not list(measuring_doubts(replace(leaf, marks=AxisMarks(base=leaf.axis.base))))
