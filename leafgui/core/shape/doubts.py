"""When a leaf's measurements deserve a look, though its outline is sound."""

from collections.abc import Iterator

from leafgui.core.lesions.doubts import LESION_DOUBTS
from leafgui.core.pressed import Pressed
from leafgui.core.shape.measure import Measurements

MUCH_BITTEN = "so much is bitten off that its intact outline is a guess"
BITTEN_COMPOUND = "a bitten compound leaf may have lost more than is counted"
DOUBTFUL_BASE = "its base may lie elsewhere"
MEASURING_DOUBTS = frozenset([MUCH_BITTEN, BITTEN_COMPOUND, DOUBTFUL_BASE, *LESION_DOUBTS])

_MUCH, _SOME = 0.2, 0.01  # Of the intact blade.
_STRAP = 8  # Length over width.
_OFF_CENTRE, _UNLIKE_DEG = 0.05, 15


def measuring_doubts(leaf: Pressed) -> Iterator[str]:
    """Of `MEASURING_DOUBTS`. Lines that the user drew or accepted are beyond doubt."""
    found = leaf.measurements
    if leaf.bite_lines is None:
        bitten = leaf.damage.bitten_px / (found.blade_area_px + found.eaten_area_px)
        if bitten > _MUCH:
            yield MUCH_BITTEN
        elif bitten > _SOME and found.leaflets > 1:
            yield BITTEN_COMPOUND
    if leaf.axis.doubtful and _has_unlike_ends(found):
        yield DOUBTFUL_BASE
    yield from leaf.condition.flags


def _has_unlike_ends(blade: Measurements) -> bool:
    """A strap, an ellipse or a punched disc measures the same from either end."""
    is_lopsided = abs(blade.widest_at - 0.5) > _OFF_CENTRE
    angles_differ = abs(blade.apex_angle_deg - blade.base_angle_deg) > _UNLIKE_DEG
    is_divided = blade.lobes > 0 or blade.leaflets > 1
    return blade.aspect_ratio < _STRAP and (is_lopsided or angles_differ or is_divided)
