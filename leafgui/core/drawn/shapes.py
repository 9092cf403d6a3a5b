"""Growing one leaf's lines from its kind. Here a point is the complex number x + iy."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import Array, Vector
from leafgui.core.drawn.kinds import Arc, Kind, Teeth

_POINTS_PER_SPAN = 60
_ALONG = np.linspace(0, 1, 32)  # Stops along a vein or a stalk.
_LEAFLET_LENGTH = 0.36  # Of the whole pinnate leaf.
_LEAFLET_ANGLE_RAD = 1.1

# Widths at the thicker end, in midribs.
_STALK_WIDTH = 0.02
_MIDRIB_WIDTH = 0.015
_RIB_WIDTH = 0.010
_VEIN_WIDTH = 0.005


@dataclass(frozen=True, eq=False)
class LeafPolygons:
    """A leaf as polygons. A pinnate leaf's blades are its leaflets and the axis that joins them."""

    blades: list[Array]
    veins: list[Array]
    stalks: list[Array]

    def moved(self, move: Callable[[Array], Array]) -> "LeafPolygons":
        layers = self.blades, self.veins, self.stalks
        return LeafPolygons(*([move(polygon) for polygon in layer] for layer in layers))

    def placed(self, factor: complex, shift: complex = 0) -> "LeafPolygons":
        """Scaled and turned by `factor`, then shifted."""
        return self.moved(lambda points: points * factor + shift)

    def corners(self) -> tuple[complex, complex]:
        """The least and the greatest x and y."""
        points = np.concatenate(self.blades + self.stalks)
        x, y = points.real, points.imag
        return complex(x.min(), y.min()), complex(x.max(), y.max())


def grow(kind: Kind, rng: Generator, length_px: float) -> LeafPolygons:
    """A leaf in screen coordinates, tip up, whose blade is `length_px` high."""
    leaf = _pinnate_leaf(kind, rng) if kind.leaflet_pairs else _simple_leaf(kind, rng)
    leaf = leaf.moved(_distortion(rng)).moved(np.conj)
    return leaf.placed(length_px / np.ptp(np.concatenate(leaf.blades).imag))


def _simple_leaf(kind: Kind, rng: Generator) -> LeafPolygons:
    right, left = _half_margin(kind, rng), -_half_margin(kind, rng).conj()
    blade = np.concatenate([right, left[::-1]])
    return LeafPolygons([blade], _veins(kind, rng), [_stalk(kind.stalk, _STALK_WIDTH, rng)])


def _pinnate_leaf(kind: Kind, rng: Generator) -> LeafPolygons:
    top = 1 - _LEAFLET_LENGTH
    leaflets = [_simple_leaf(kind, rng).placed(_LEAFLET_LENGTH, top * 1j)]
    for height in np.linspace(0, top - 0.08, kind.leaflet_pairs):
        for side in (1, -1):
            length = _LEAFLET_LENGTH * (0.8 + 0.3 * height) * rng.normal(1, 0.03)
            angle = side * (_LEAFLET_ANGLE_RAD - 0.3 * height + rng.normal(0, 0.04))
            leaflets.append(
                _simple_leaf(kind, rng).placed(length * np.exp(1j * angle), height * 1j)
            )
    width = _STALK_WIDTH * 0.6
    axis = _ribbon(_ALONG * (top + 0.02) * 1j, width, width * 0.7)
    return LeafPolygons(
        [axis, *(blade for leaflet in leaflets for blade in leaflet.blades)],
        [axis, *(vein for leaflet in leaflets for vein in leaflet.veins)],
        [_stalk(kind.stalk, width, rng)],
    )


def _half_margin(kind: Kind, rng: Generator) -> Array:
    arcs: list[Array] = []
    for arc in kind.margin:
        curve = _spline(np.append(arcs[-1][-1] if arcs else 0, _jittered(arc, rng)))
        arcs.append(_toothed(curve, kind.teeth, rng) if kind.teeth else curve)
    return np.concatenate(arcs)


def _jittered(arc: Arc, rng: Generator) -> Array:
    """The arc's points, each a little astray; those on the midrib stay on it."""
    knots = np.array([complex(*point) for point in arc])
    return np.asarray(knots + 0.018 * knots.real * (rng.normal(size=(len(arc), 2)) @ [1, 1j]))


def _spline(knots: Array) -> Array:
    """A smooth curve through the knots: one cubic Bézier curve for each span."""
    chords = np.diff(knots)
    headings = np.gradient(knots, np.append(0, np.cumsum(abs(chords))))
    handles = headings / abs(headings) / 3
    start, end = knots[:-1], knots[1:]
    controls = [start, start + handles[:-1] * abs(chords), end - handles[1:] * abs(chords), end]
    t = np.linspace(0, 1, _POINTS_PER_SPAN, endpoint=False)
    weights = np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.append(np.column_stack(controls) @ weights, knots[-1])


def _toothed(curve: Array, teeth: Teeth, rng: Generator) -> Array:
    """The curve with teeth that point away from the base and fade towards it and the corners."""
    travelled = np.append(0, np.cumsum(abs(np.diff(curve))))
    count = max(1, round(travelled[-1] / teeth.spacing))
    edges = np.append(0, np.cumsum(rng.uniform(0.8, 1.2, count)))
    position = np.interp(travelled / travelled[-1], edges / edges[-1], np.arange(count + 1))
    lean = teeth.lean if abs(curve[-1]) > abs(curve[0]) else 1 - teeth.lean
    profile = np.interp(position % 1, [0, lean, 1], [0, 1, 0]) ** teeth.sharpness
    depths = teeth.depth * rng.uniform(0.7, 1.3, count + 1)[position.astype(int)]
    from_corner = np.minimum(travelled, travelled[-1] - travelled)
    fade = np.clip(abs(curve) / 0.2 - 0.5, 0, 1) * np.clip(from_corner / 0.12, 0, 1)
    return np.asarray(curve - 1j * _headings(curve) * profile * depths * fade)


def _veins(kind: Kind, rng: Generator) -> list[Array]:
    """Veins may overrun the margin: they are only painted on the blade."""
    if kind.fan_veins:
        angles = np.linspace(-1.15, 1.15, kind.fan_veins)
        rays = [1.6j * _ALONG * np.exp(1j * angle * _ALONG**0.15) for angle in angles]
        return [_ribbon(ray, _VEIN_WIDTH / 2, _VEIN_WIDTH) for ray in rays]
    ribs = [_ALONG * 1j]
    for height, (x, y) in kind.ribs:
        ribs += [np.linspace(height * 1j, complex(side * x, y), len(_ALONG)) for side in (1, -1)]
    veins = [_ribbon(ribs[0], _MIDRIB_WIDTH), *(_ribbon(rib, _RIB_WIDTH) for rib in ribs[1:])]
    all_ribs = np.concatenate(ribs)
    for index, rib in enumerate(ribs):
        for vein in _side_veins(rib, kind, rng):
            # A vein ends where another rib is nearer, so that no two cross; stubs are dropped.
            nearest = abs(vein[:, None] - all_ribs).argmin(axis=1) // len(_ALONG)
            own = vein[np.logical_and.accumulate(nearest == index)]
            if len(own) > len(vein) / 4:
                veins.append(_ribbon(own, _VEIN_WIDTH))
    return veins


def _side_veins(rib: Array, kind: Kind, rng: Generator) -> list[Array]:
    course = rib[-1] - rib[0]
    count = round(kind.vein_pairs * abs(course))
    veins = []
    for side in (1, -1):
        for place in 0.88 * (np.arange(count) + rng.uniform(0.25, 0.55, count)) / max(count, 1):
            angle = side * np.radians(kind.vein_angle_deg) * (1.1 - 0.3 * place - 0.15 * _ALONG)
            reach = 0.55 - 0.35 * place
            veins.append(rib[0] + course * (place + reach * _ALONG * np.exp(1j * angle)))
    return veins


def _stalk(length: float, width: float, rng: Generator) -> Array:
    """It starts inside the blade, so that the two are always joined."""
    down = np.interp(_ALONG, [0, 1], [-0.04, length * rng.uniform(0.85, 1.15)])
    line = -1j * down + rng.normal(0, 0.12) * down**2
    return _ribbon(line, width * 0.9, width * 1.25)


def _ribbon(line: Array, start_width: float, end_width: float = 0.0015) -> Array:
    """The polygon around a tapering line."""
    across = 0.5j * _headings(line) * np.linspace(start_width, end_width, len(line))
    return np.concatenate([line + across, (line - across)[::-1]])


def _headings(line: Array) -> Vector:
    return np.asarray(np.exp(1j * np.angle(np.gradient(line))))


def _distortion(rng: Generator) -> Callable[[Array], Array]:
    """How one leaf differs from the next: broader, bent, lopsided, or widest further up."""
    breadth, bend, skew, taper, swell = rng.uniform(-1, 1, 5) * [0.09, 0.09, 0.07, 0.2, 0.12]

    def distort(points: Array) -> Array:
        x, y = points.real, points.imag
        new_x = x * (1 + breadth + taper * (y - 0.5)) + bend * y * (y - 0.7)
        return np.asarray(new_x + 1j * (y + skew * x + swell * y * (1 - y) * (y > 0)))

    return distort
