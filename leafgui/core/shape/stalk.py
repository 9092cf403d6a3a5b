"""A leaf's stalk: the thin part with a free end that, unlike a tip, does not taper."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array, Point, Vector
from leafgui.core.averages import medians
from leafgui.core.geometry import outline as outlines
from leafgui.core.geometry.outline import started_at
from leafgui.core.geometry.region import Region
from leafgui.core.shape.sketch import Sketch

_SKETCH_PIXELS = 30_000
_EDGE_POINTS = 1200
_ENDS_TRIED = 12
_BLUNTEST_END = 0.6  # the sine of half its angle

# Shares of the blade's length.
_STUB = 0.05
_WIDEST_WALK = 0.2
_WIDEST_STALK_BY_LENGTH = 0.055
_END_REACH = 0.05
# Shares of the blade's thickness, which is the diameter of the largest disc in it.
_SURELY_BLADE = 0.6
_WIDEST_STALK = 0.25

_FLARE_SLOPE = 0.2  # a blade gains more width than this for each unit of length
_FLARE_WIDTH = 1.7  # the cut lies where the stalk has grown to this many of its widths
_LEAFLET_WIDTH = 4.0  # a swelling of this many widths is a leaflet, and the axis begins there

# The outer, middle, inner and last stretches of a limb, as shares of its length.
_STRETCHES = np.array([[0.05, 0.3], [0.35, 0.6], [0.55, 0.8], [0.8, 1.0]])
_SAMPLED = np.linspace((1, 0), (0, 1), 15)  # The weights of a stretch's two ends at each sample.
_LEAST_EVENNESS = 0.68
_GREATEST_BULGE = 1.5
_SURE_SLENDERNESS = 14.0
_LEAST_SLENDERNESS = 2.0

# More limbs of one size than this are spines, needles or lobes.
_MOST_ALIKE = 2
_ALIKE = 0.55

_FULL_RUNG = 0.7  # of the median width
_FARTHEST_CLICK = 0.1  # of the leaf's size
_ACROSS_COSINE = 0.6


@dataclass(frozen=True)
class _Limb:
    """A thin part, bounded by the edge from index `first` to index `last`.

    `evenness` is its width near the free end over that near the blade: about 0.3 for a cone.
    `bulge` is its width in the middle over that at the narrower end, which is high for a leaflet.
    """

    first: int
    last: int
    length: float
    width: float
    evenness: float
    bulge: float

    @property
    def slenderness(self) -> float:
        return self.length / self.width

    @property
    def is_stalk_like(self) -> bool:
        if self.slenderness >= _SURE_SLENDERNESS:
            return True
        return (
            self.slenderness >= _LEAST_SLENDERNESS
            and self.evenness >= _LEAST_EVENNESS
            and self.bulge <= _GREATEST_BULGE
        )

    def resembles(self, other: "_Limb") -> bool:
        ratios = self.length / other.length, self.width / other.width
        return all(_ALIKE < ratio < 1 / _ALIKE for ratio in ratios)


def find_stalk(tissue: Region) -> Region | None:
    """The stalk's pixels, in the picture's coordinates; None if there is none, or only a stub.

    From each sharp end, the two sides are followed inwards until they flare into the blade. The
    stalk is the most slender of these limbs that does not taper. The limits are shares of the
    leaf's own size, so no scale is needed.
    """
    edge = tissue.edge
    if len(edge) < 8 * _ENDS_TRIED:
        return None
    sketch = Sketch.of(tissue, _SKETCH_PIXELS).filled()
    thickness = 2 * sketch.step * float(sketch.depth.max())
    size = 2 * cv2.minEnclosingCircle(edge)[1]
    blade_width = min(_SURELY_BLADE * thickness, _WIDEST_WALK * size)
    widest = min(_WIDEST_STALK * thickness, _WIDEST_STALK_BY_LENGTH * size)
    limbs = _limbs(edge, blade_width, reach=_END_REACH * size)
    stalks = [limb for limb in limbs if limb.is_stalk_like and limb.width <= widest]
    if not stalks:
        return None
    best = max(stalks, key=lambda limb: limb.slenderness)
    if sum(limb.resembles(best) for limb in limbs) > _MOST_ALIKE:
        return None
    blade_length = 2 * cv2.minEnclosingCircle(_between(edge, best.last, best.first))[1]
    if best.length < _STUB * blade_length:
        return None
    return _enclosed(tissue, _between(edge, best.first, best.last))


def stalk_from(tissue: Region, cut: Point) -> Region | None:
    """The smaller side of the shortest cut across the leaf near a point; None far from it."""
    edge = tissue.edge
    if len(edge) < 8:
        return None
    smoothed = outlines.smooth(edge.astype(float), sigma=2 + len(edge) / _EDGE_POINTS)
    normals = outlines.normals(smoothed)
    # Moved outwards, the two sides of a stalk one pixel wide no longer coincide.
    points = outlines.as_complex(smoothed + 0.5 * normals)
    away = np.abs(points + complex(tissue.x, tissue.y) - complex(*cut))
    if away.min() > _FARTHEST_CLICK * max(tissue.mask.shape) and not tissue.filled().contains(cut):
        return None
    first = int(away.argmin())
    chords = (points[first] - points) / complex(*normals[first])
    across = np.flatnonzero(chords.real > _ACROSS_COSINE * np.abs(chords))
    if not across.size:
        return None
    last = int(across[np.abs(chords[across]).argmin()])
    sides = _between(edge, first, last), _between(edge, last, first)
    return _enclosed(tissue, min(sides, key=cv2.contourArea))


def stalk_length_px(stalk: Region) -> float:
    """The length of its midline, from end to end."""
    edge = stalk.edge
    if len(edge) < 8:
        return float(max(stalk.trimmed().mask.shape))
    width = 2 * stalk.area_px / len(edge)
    # Rounded off, the stalk ends on its midline rather than at a corner.
    rounded = outlines.as_complex(outlines.smooth(edge.astype(float), sigma=width))
    end = (_ends(rounded, reach=max(2, min(len(edge) // 4, round(3 * width)))) or [0])[0]
    ring = started_at(outlines.as_complex(outlines.smooth(edge.astype(float), sigma=1)), end)
    back, forth = _rungs(ring, widest=np.inf)
    sides = ring[back], ring[forth]
    # The first and last rungs fan out across the ends; only full ones lie about the midline.
    widths = np.abs(sides[0] - sides[1])
    full = widths >= _FULL_RUNG * np.median(widths)
    midline = outlines.as_points((sides[0] + sides[1])[full] / 2).astype(np.float32)
    straightened = cv2.approxPolyDP(midline, max(1.0, width / 2), closed=False)
    return cv2.arcLength(straightened, closed=False) + 1


def _between(edge: Array, first: int, last: int) -> Array:
    return started_at(edge, first)[: (last - first) % len(edge) + 1]


def _enclosed(tissue: Region, polygon: Array) -> Region:
    """The tissue within a polygon (n, 2) of its mask's pixels."""
    x, y, width, height = cv2.boundingRect(polygon)
    inside = np.zeros((height, width), np.uint8)
    cv2.fillPoly(inside, [polygon], (1,), offset=(-x, -y))
    x, y = tissue.x + x, tissue.y + y
    return Region(inside.view(bool) & tissue.within((x, y, width, height)), x, y)


def _limbs(edge: Array, blade_width: float, reach: float) -> list[_Limb]:
    """The thin part behind each of the sharpest ends."""
    step = 1 + len(edge) // _EDGE_POINTS
    points = outlines.smooth(edge.astype(float), sigma=step)[::step]
    ring = outlines.as_complex(points)
    limbs = []
    for end in _ends(ring, max(3, round(reach / step))):
        from_end = started_at(ring, end)
        back, forth = _rungs(from_end, blade_width)
        one_side, other_side = from_end[back], from_end[forth]
        widths, along = np.abs(one_side - other_side) + 1, _distances_along(one_side, other_side)
        base, width = _base(along, widths)
        if along[base] > 0:
            outer, middle, inner, foot = _widths_at(along, widths, along[base] * _STRETCHES)
            first, last = step * ((end + np.array([back[base], forth[base]])) % len(ring))
            evenness, bulge = outer / max(middle, inner), middle / min(outer, foot)
            limbs.append(_Limb(first, last, along[base], width, evenness, bulge))
    return limbs


def _ends(ring: Array, reach: int) -> list[int]:
    """The places where the edge doubles back on itself around tissue, sharpest first."""
    before, after = started_at(ring, -reach) - ring, started_at(ring, reach) - ring
    # Summed over the neighbourhood, the turn tells the end of a limb from the end of a slit.
    outward = outlines.smooth(outlines.turns(ring), sigma=reach / 2) > 0
    gaps = np.where(outward, np.abs(before - after) / (np.abs(before) + np.abs(after) + 1e-9), 1)
    ends: list[int] = []
    while len(ends) < _ENDS_TRIED and gaps[end := int(gaps.argmin())] < _BLUNTEST_END:
        ends.append(end)
        gaps.put(np.arange(end - reach, end + reach + 1), 1, mode="wrap")
    return ends


def _rungs(ring: Array, widest: float) -> tuple[Array, Array]:
    """Pairs of facing points, from the ring's start inwards until they are `widest` apart.

    Each step advances the side that keeps the pair closer, and so follows any bend.
    """
    points, back, forth = ring.tolist(), 0, 0
    forths = [forth]
    for _ in range(len(ring) - 2):
        by_back = abs(points[back - 1] - points[forth])
        by_forth = abs(points[back] - points[forth + 1])
        if by_back < by_forth:
            back -= 1
        else:
            forth += 1
        forths.append(forth)
        if by_back >= widest and by_forth >= widest:
            break
    ahead = np.fromiter(forths, int, len(forths))
    return ahead - np.arange(len(ahead)), ahead


def _distances_along(one_side: Array, other_side: Array) -> Vector:
    """How far each rung is from the first; a rung that only grows gets no further."""
    rungs, middles = (other_side - one_side)[1:], (one_side + other_side) / 2
    moves, widths = middles[1:] - middles[:-1], np.abs(rungs)
    forwards = np.abs((moves * rungs.conj()).imag) / (widths + 1e-9)
    thin = widths < 2  # too short to have a direction
    return np.concatenate([[0], np.where(thin, np.abs(moves), forwards).cumsum()])


def _base(along: Vector, widths: Vector) -> tuple[int, float]:
    """The rung at which the blade begins, and the usual width before it."""
    gain = _FLARE_SLOPE * along - widths
    # The free end is passed over, since it may be swollen or cut on the slant.
    knee = int(np.where(along > widths, gain, -np.inf).argmax())
    width = float(_widths_at(along, widths, along[knee] * np.array([[0.1, 1.0]]))[0])
    slim = widths <= _FLARE_WIDTH * width
    begun = np.logical_or.accumulate(slim & (along > _LEAST_SLENDERNESS * width))
    past_leaflets = np.logical_or.accumulate(begun & (widths > _LEAFLET_WIDTH * width))
    return int(np.flatnonzero(slim & ~past_leaflets)[-1]), width


def _widths_at(along: Vector, widths: Vector, stretches: Array) -> Vector:
    """The median width over each (from, to) stretch."""
    stops = _SAMPLED @ stretches.T
    return medians(np.interp(stops, along, widths))
