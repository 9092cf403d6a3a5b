"""What tells a cut between two leaves from a cut across one: the numbers that the networks see.

None changes when the shape is turned, mirrored or enlarged. "Small" and "large" are a cut's sides.
"""

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Matrix
from leafgui.core.division.necks import Silhouette, sampled, solidity, symmetry
from leafgui.core.geometry.morphology import SQUARE
from leafgui.core.geometry.outline import as_points
from leafgui.core.segmentation.perceptron import Perceptron

# A cut lies within a single leaf, between two that touch, anywhere on a shoot whose leaves are
# attached, or at a wrong place among leaves that touch.
WITHIN, BETWEEN, ON_A_SHOOT, ASTRAY = range(4)

_LEAST_RANK = 0.02
_SHORTLISTED = 4
_SAME_CUT = 0.12  # of the shape's size
_WALL_REACHES = (3, 9, 24)  # in points along the edge
_PROBES = np.array([-0.25, -0.12, -0.05, 0.05, 0.12, 0.25])  # of the shape's size
_COLOUR_PROBES_PX = np.array([-9, -4, -2, 0, 2, 4, 9])
_FREE_END = -1.7  # radians that the edge turns round the end of a stalk
_ALIKE = 0.45  # of the logarithm of area


def outline_traits(shape: Silhouette, starts: Array, stops: Array) -> Matrix:
    """A row for each cut, from the outline alone. It is quick for thousands."""
    edge, size = shape.edge, shape.size
    chord, middle = edge[stops] - edge[starts], (edge[starts] + edge[stops]) / 2
    across = chord / abs(chord)
    ends = [
        np.column_stack([shape.hollows[end], shape.limbs[end], *_walls(edge, end, inwards)])
        for end, inwards in ((starts, across), (stops, -across))
    ]
    # The walls of the two ends are listed small side first, and the sharper end comes first.
    ends[1][:, -6:] = np.roll(ends[1][:, -6:], 3, axis=1)
    sharper = (ends[0][:, :2].sum(axis=1) > ends[1][:, :2].sum(axis=1))[:, None]
    small, small_axis = _side(shape, starts, stops)
    large, large_axis = _side(shape, stops, starts)
    line = np.linspace(edge[starts], edge[stops], 12)[1:-1]
    return np.column_stack(
        [
            np.log(abs(chord) / size + 0.01),
            abs(chord) / size / np.exp(small[:, 0] / 2),
            sampled(shape.filled & ~shape.mask, line).mean(axis=0),
            (small_axis * large_axis.conj()).real,
            np.sqrt(sampled(shape.depth, middle + np.outer(_PROBES, 1j * across) * size)).T,
            np.where(sharper, ends[0], ends[1]),
            np.where(sharper, ends[1], ends[0]),
            small,
            large,
            np.full(len(starts), np.log(len(edge))),
            np.full(len(starts), np.log(shape.depth.max())),
        ]
    )


def closer_traits(shape: Silhouette, rgb: RGB, necks: tuple[Array, Array], best: Array) -> Matrix:
    """A row for each of the `best` necks: the sides' shapes and colours, and the edge between."""
    starts, stops = necks
    lab = colours(shape, rgb)
    inner = np.flatnonzero(cv2.erode(shape.mask.view(np.uint8), SQUARE))
    inner = inner if len(inner) else np.flatnonzero(shape.mask)
    inner = inner[:: 1 + len(inner) // 1500]
    whole_symmetry, mirror = symmetry(shape.edge)
    whole = [
        whole_symmetry,
        solidity(as_points(shape.edge).astype(np.float32)),
        np.sqrt(1 - np.count_nonzero(shape.mask) / shape.size**2 + 1e-6),
        np.log1p(len(shape.notches)),
    ]
    areas, centres, *_ = shape.moments(starts, stops)
    centre = np.average(shape.edge)
    widths = abs(shape.edge[starts] - shape.edge[stops]) / np.sqrt(areas)
    rows = []
    for neck in best:
        start, stop = starts[neck], stops[neck]
        # Leaflets and lobes have siblings of their own size, and a twin across the midrib.
        apart = abs(centres - centres[neck]) > 0.5 * np.sqrt(areas[neck])
        alike = apart & (abs(np.log(areas / areas[neck])) < _ALIKE)
        twin = centre + mirror**2 * np.conj(centres[neck] - centre)
        siblings = [
            widths[alike].min(initial=1.2),
            widths[apart].min(initial=1.2),
            np.log1p(np.count_nonzero(alike & (widths < widths[neck] + 0.15))),
            (abs(centres[alike] - twin) / shape.size).min(initial=1),
            abs(twin - centres[neck]) / shape.size,
        ]
        small, small_colour = _part(shape, lab, inner, start, stop)
        large, large_colour = _part(shape, lab, inner, stop, start)
        contrast = np.log1p(abs(small_colour - large_colour))
        seam = _seam(shape, lab, shape.edge[start], shape.edge[stop])
        rows.append(np.r_[whole, siblings, small, large, contrast, seam])
    return np.array(rows)


def chances(network: Perceptron, traits: Matrix) -> Matrix:
    """The probabilities (cuts, kinds) that each cut is of each kind."""
    scores = network.scores(traits)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def shortlist(shape: Silhouette, necks: tuple[Array, Array], ranks: Matrix) -> Array:
    """The few necks that deserve a closer look, by the chances that the ranker gave them."""
    if (1 - ranks[:, WITHIN]).max() < _LEAST_RANK:
        return np.zeros(0, int)
    between = ranks[:, BETWEEN].copy()
    starts, stops = (shape.edge[ends] / shape.size for ends in necks)
    best = [between.argmax()]
    while len(best) < _SHORTLISTED:
        between[abs(starts - starts[best[-1]]) + abs(stops - stops[best[-1]]) < _SAME_CUT] = 0
        if between.max() < _LEAST_RANK:
            break
        best.append(between.argmax())
    return np.array(best)


def colours(shape: Silhouette, rgb: RGB) -> Array:
    return cv2.cvtColor(shape.reduced(rgb), cv2.COLOR_RGB2Lab).astype(np.float32)


def _walls(edge: Array, ends: Array, inwards: Array) -> list[Array]:
    """The angles between the cut and the edge, as it leaves one end forwards and backwards."""
    return [
        np.angle((edge[(ends + way * reach) % len(edge)] - edge[ends]) / inwards * 1j**way) * way
        for way in (1, -1)
        for reach in _WALL_REACHES
    ]


def _side(shape: Silhouette, starts: Array, stops: Array) -> tuple[Matrix, Array]:
    """The traits of the arcs, closed by their chords, and their long axes as doubled angles."""
    edge, hollows = shape.edge, shape.hollows
    area, centre, spread, skew = shape.moments(starts, stops)
    spread = np.maximum(spread, area / 7)
    axis = np.exp(1j * np.angle(skew))
    offset = ((edge[starts] + edge[stops]) / 2 - centre) / np.sqrt(axis * spread)
    ends = shape.limbs * (hollows[:, 1] < _FREE_END)
    values = np.column_stack([np.ones(len(edge)), hollows.clip(0), shape.limbs, ends])
    sums = shape.along(values, starts, stops).clip(0)
    count = np.maximum(sums[:, 0], 1)
    traits = [
        np.log(area / shape.size**2),
        np.log(count * shape.size / np.sqrt(area)),
        np.log(spread / area),
        np.minimum(abs(skew) / spread, 1),
        np.minimum(abs(offset.real), 5),
        np.minimum(abs(offset.imag), 5),
        np.sqrt(sums[:, 1:-1] / count[:, None]),
        np.sqrt(sums[:, -1]),
    ]
    return np.column_stack(traits), axis


def _part(
    shape: Silhouette, lab: Array, inner: Array, start: int, stop: int
) -> tuple[list[float], Array]:
    """One side's traits, and the median and spread of its colour."""
    arc = shape.arc(start, stop)
    polygon = as_points(arc).astype(np.float32)
    area = max(1.0, cv2.contourArea(polygon))
    size = np.sqrt(area)
    pixels = np.zeros(shape.mask.shape, np.uint8)
    cv2.fillPoly(pixels, [polygon.astype(np.int32)], (1,))
    own = inner[pixels.ravel()[inner] > 0]
    own = own if len(own) else inner
    places = own % shape.mask.shape[1] + 1j * (own // shape.mask.shape[1])
    depths = shape.depth.ravel()[own] * shape.size / size
    balance, mirror = symmetry(arc)
    cut = (arc[0] + arc[-1]) / 2
    offset = (cut - places.mean()) / mirror / size
    limbs = np.roll(shape.limbs, -start)[: len(arc)]
    body = polygon[limbs <= max(0.1, np.median(limbs))]
    far = arc[limbs.argmax()]
    stalk = (far - places.mean()) / mirror / size
    traits = [
        np.sqrt(1.001 - balance),
        np.sqrt(1.001 - min(1, solidity(polygon))),
        np.sqrt(1.001 - min(1, solidity(body))),
        abs(offset.real),
        abs(offset.imag),
        offset.real * np.sign(stalk.real),
        abs(stalk.imag),
        np.sqrt(limbs.max()),
        abs(far - cut) / size,
        depths.max(),
        depths.mean(),
        abs(places[depths.argmax()] - cut) / size,
        abs(places[depths.argmax()] - places.mean()) / size,
    ]
    values = np.sort(lab.reshape(-1, 3)[own], axis=0)
    low, median, high = values[[len(own) // 5, len(own) // 2, 4 * len(own) // 5]]
    return [*traits, np.log1p(high - low).mean()], np.r_[median, (high - low)[0]]


def _seam(shape: Silhouette, lab: Array, start: complex, stop: complex) -> Array:
    """How the colour steps across the cut, and how dark or light a line runs along it."""
    normal = 1j * (stop - start) / abs(stop - start)
    points = np.linspace(start, stop, 9)[2:-2] + _COLOUR_PROBES_PX[:, None] * normal
    profile = sampled(lab, points).mean(axis=1)
    steps = np.abs(profile[:3] - profile[:3:-1])
    line = profile[2:5, 0] - profile[[1, 5], 0].mean()
    traits = np.r_[steps[:, 0], steps[:, 1:].sum(axis=1), line.min(), line.max()]
    return np.asarray(np.arcsinh(traits / 2))
