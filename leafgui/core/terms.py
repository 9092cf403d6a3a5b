"""A botanist's words for a leaf, each with the measurement behind it."""

from leafgui.core.keywords.keyword import Keyword
from leafgui.core.leaflets import count_leaflets
from leafgui.core.measure import Measurements
from leafgui.core.pressed import Pressed

# Length over width.
_LINEAR, _LANCEOLATE, _OBLONG = 8.0, 3.0, 1.5
_ROUND = (0.8, 1.2)
# Where the blade is widest, from 0 at the base to 1 at the tip.
_MIDDLE = (0.45, 0.55)
_OBLONG_FULLNESS = 0.8  # Of the box round the blade; an ellipse fills 0.785.
_LEAST_EATEN = 0.002


def terms_of(leaf: Pressed) -> tuple[Keyword, ...]:
    """Shape, margin, lobing, "simple" or "compound", and "holes" if there are any."""
    whole = leaf.measurements
    leaflets = count_leaflets(leaf.blade)
    terms = _shape(whole), _margin(whole), _lobing(whole), _division(leaflets)
    if leaflets == 1 and whole.eaten_share >= _LEAST_EATEN:
        return *terms, Keyword("holes", reason=f"{whole.eaten_share:.1%} of the blade is holes")
    return terms


def _shape(blade: Measurements) -> Keyword:
    ratio = blade.aspect_ratio
    long = f"{ratio:.1f} times as long as wide"
    fullness = blade.blade_area_px / (1 - blade.eaten_share) / (blade.length_px * blade.width_px)
    if ratio >= _LINEAR:
        return Keyword("linear", reason=long)
    if blade.widest_at > _MIDDLE[1]:
        return Keyword("obovate", reason=f"{long}, and widest above the middle")
    if blade.widest_at < _MIDDLE[0]:
        word = "lanceolate" if ratio >= _LANCEOLATE else "ovate"
        return Keyword(word, reason=f"{long}, and widest below the middle")
    if ratio >= _OBLONG and fullness >= _OBLONG_FULLNESS:
        return Keyword("oblong", reason=f"{long}, with nearly parallel sides")
    word = "round" if ratio < _ROUND[1] else "elliptic"
    return Keyword(word, reason=f"{long}, and widest near the middle")


def _margin(blade: Measurements) -> Keyword:
    if blade.teeth:
        return Keyword("toothed", reason=f"about {blade.teeth} teeth along the margin")
    return Keyword("entire", reason="no teeth along the margin")


def _lobing(blade: Measurements) -> Keyword:
    if not blade.lobes:
        return Keyword("unlobed", reason="no deep gaps in the blade")
    if blade.palmate:
        return Keyword("palmately lobed", reason=f"{blade.lobes} lobes that spread from the base")
    return Keyword("pinnately lobed", reason=f"{blade.lobes} lobes along the midrib")


def _division(leaflets: int) -> Keyword:
    if leaflets > 1:
        return Keyword("compound", reason=f"{leaflets} leaflets that meet only at narrow necks")
    return Keyword("simple", reason="one blade, with no narrow necks")
