"""A botanist's words for a leaf, each with the measurement behind it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import pi
from statistics import mode

from leafgui.core.geometry.region import Region
from leafgui.core.pressed import Pressed
from leafgui.core.shape.amendments import CHARACTER_OF, COMPOUND, HOLES, NO_HOLES, SIMPLE
from leafgui.core.shape.characters import leaflet_axis
from leafgui.core.shape.measure import Measurements, measure
from leafgui.core.shape.sketch import Sketch

# Length over width.
_LINEAR, _LANCEOLATE, _OBLONG, _ROUND = 8.0, 3.0, 1.5, 1.2
_LOW, _HIGH = 0.45, 0.55  # Where the blade is widest, from 0 at the base to 1 at the tip.
_OBLONG_FULLNESS = 0.8  # Of the box round the blade; an ellipse fills 0.785.
_LEAFLETS_MEASURED = 3
# A smaller hole is more often a glint or a speck of dust.
_LEAST_HOLE, _LEAST_HOLE_PX = 0.001, 12
# Below this solidity, lobes may overlap. The gaps that they close off are slits and wedges.
_DEEPLY_CUT, _ROUND_HOLE = 0.85, 0.6


@dataclass(frozen=True)
class Keyword:
    """A network gives it with a probability, and a rule with a reason."""

    word: str
    probability: float | None = None
    reason: str = ""


def terms_of(leaf: Pressed) -> tuple[Keyword, ...]:
    """Shape, margin, lobing, "simple" or "compound", and "holes" if there are any.

    As in a flora, a compound leaf's shape, margin and lobing are those of its leaflets. A term
    that the user chose stands in place of the one that was found.
    """
    terms = {CHARACTER_OF[term.word]: term for term in _found(leaf)}
    terms |= {CHARACTER_OF[word]: Keyword(word, reason="you chose it") for word in leaf.words}
    return tuple(term for term in terms.values() if term.word != NO_HOLES)


def _found(leaf: Pressed) -> tuple[Keyword, ...]:
    whole, leaflets, rules = leaf.measurements, leaf.leaflets, (_shape, _margin, _lobing)
    if not leaflets:
        simple = Keyword(SIMPLE, reason="one blade, with no narrow necks")
        return *(rule(whole) for rule in rules), simple, *_holes([leaf.blade], whole)
    largest: list[Measurements] = []
    for leaflet in leaflets[:_LEAFLETS_MEASURED]:
        largest.append(measure(leaflet, leaflet, None, leaflet_axis(leaflet, leaf.axis), ()))
        alike = len({tuple(rule(each).word for rule in rules) for each in largest}) == 1
        if alike and 2 * len(largest) > _LEAFLETS_MEASURED:
            break  # The others could not outvote these.
    compound = Keyword(COMPOUND, reason=f"{len(leaflets)} leaflets that meet at narrow necks")
    return *(_commonest(rule, largest) for rule in rules), compound, *_holes(leaflets, whole)


def _commonest(
    rule: Callable[[Measurements], Keyword], leaflets: Sequence[Measurements]
) -> Keyword:
    terms = [rule(leaflet) for leaflet in leaflets]
    word = mode(term.word for term in terms)
    reason = next(term.reason for term in terms if term.word == word)
    return Keyword(word, reason=f"a typical leaflet: {reason}")


def _shape(blade: Measurements) -> Keyword:
    ratio = blade.aspect_ratio
    long = f"{ratio:.1f} times as long as wide"
    intact_px = blade.blade_area_px + blade.eaten_area_px
    fullness = intact_px / (blade.length_px * blade.width_px)
    if ratio >= _LINEAR:
        return Keyword("linear", reason=long)
    if blade.widest_at > _HIGH:
        return Keyword("obovate", reason=f"{long}, and widest above the middle")
    if blade.widest_at < _LOW:
        word = "lanceolate" if ratio >= _LANCEOLATE else "ovate"
        return Keyword(word, reason=f"{long}, and widest below the middle")
    if ratio >= _OBLONG and fullness >= _OBLONG_FULLNESS:
        return Keyword("oblong", reason=f"{long}, with nearly parallel sides")
    word = "round" if ratio < _ROUND else "elliptic"
    return Keyword(word, reason=f"{long}, and widest near the middle")


def _margin(blade: Measurements) -> Keyword:
    if blade.teeth:
        return Keyword("toothed", reason=f"about {blade.teeth} teeth along the margin")
    return Keyword("entire", reason="no row of teeth along the margin")


def _lobing(blade: Measurements) -> Keyword:
    if not blade.lobes:
        return Keyword("unlobed", reason="no deep gaps in the blade")
    if blade.palmate:
        return Keyword("palmately lobed", reason=f"{blade.lobes} lobes that spread from the base")
    return Keyword("pinnately lobed", reason=f"{blade.lobes} lobes along the midrib")


def _holes(blades: Sequence[Region], whole: Measurements) -> tuple[Keyword, ...]:
    """Leaflets are searched one by one, so that the gaps between them are not holes."""
    least_px = max(_LEAST_HOLE_PX, _LEAST_HOLE * whole.blade_area_px)
    if whole.filled_area_px - whole.area_px < least_px:
        return ()
    pierced = [blade for blade in blades if blade.holes_px >= least_px]
    holes = [hole for blade in pierced for hole in blade.holes().parts(least_px)]
    if whole.solidity < _DEEPLY_CUT:
        holes = [hole for hole in holes if _roundness(hole) >= _ROUND_HOLE]
    if not holes:
        return ()
    share = sum(hole.area_px for hole in holes) * (1 - whole.hole_share) / whole.blade_area_px
    count = "1 hole takes" if len(holes) == 1 else f"{len(holes)} holes take"
    return (Keyword(HOLES, reason=f"{count} up {share:.1%} of the blade"),)


def _roundness(hole: Region) -> float:
    """The share of it that the largest circle inside it covers."""
    radius = float(Sketch.of(hole, hole.mask.size).depth.max()) - 0.5
    return pi * radius**2 / hole.area_px
