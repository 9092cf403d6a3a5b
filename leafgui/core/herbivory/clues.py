"""What each place on a blade's outline says about whether it was cut.

A `ring` is the outline as evenly spaced complex points about its centroid. Its unit of length is
the blade's size, which is the square root of its area, so no clue depends on scale or turning.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array, Matrix, Point, Points, Vector
from leafgui.core.cached import cached_property
from leafgui.core.geometry.outline import (
    area,
    as_complex,
    as_points,
    centroid,
    hull_corners,
    perimeter,
    resample,
    smooth,
    started_at,
    turns,
    unit,
)

_SPACING, _FEWEST_POINTS, _MOST_POINTS = 1 / 40, 128, 640
_FINE = 4  # Samples for each point of the ring, which show teeth and sharp corners.
_SPANS = 1, 2, 4, 8, 16
_PROBES = np.array([0.05, 0.15, 0.3, -0.06, -0.2])  # Along the outward normal.
_SHARPEST_PX = 200  # On a larger blade, pixels are finer than the samples.
_GRID, _GRID_REACH = 128, 1.25
# Mirror lines are tried at these turns and shifts, each round about the best of the one before.
_SEARCH = (
    (np.linspace(0, np.pi, 36, endpoint=False), np.linspace(-0.15, 0.15, 5), 0.1),
    (np.linspace(-0.06, 0.06, 7), np.linspace(-0.048, 0.048, 7), 0.05),
)
_SEARCH_POINTS = 64
_STALK_PULL = 0.1


@dataclass(frozen=True, eq=False)
class Rim:
    """A blade's `ring` (n,), its `fine` samples (4n,), and where its stalk joins if it has one."""

    fine: Array
    joint: complex | None
    centre: complex
    size_px: float

    @classmethod
    def of(cls, outline: Points, joint: Point | None) -> "Rim":
        """It starts farthest from the centre, wherever the outline (n, 2) in pixels started."""
        size, centre = abs(area(outline)) ** 0.5, complex(*centroid(outline))
        count = min(max(int(perimeter(outline) / size / _SPACING), _FEWEST_POINTS), _MOST_POINTS)
        outline = started_at(outline, np.abs(as_complex(outline) - centre).argmax())
        fine = (as_complex(smooth(resample(outline, _FINE * count), 0.8)) - centre) * (1 / size)
        return cls(fine, (complex(*joint) - centre) / size if joint else None, centre, size)

    @cached_property
    def ring(self) -> Array:
        return self.fine[::_FINE].copy()

    def in_pixels(self, places: Array) -> Points:
        return as_points(places * self.size_px + self.centre)

    @cached_property
    def mirror(self) -> tuple[complex, float]:
        """The line about which most of the margin is symmetric: its unit normal, and its offset.

        A misfit counts only up to a limit, so that a bite does not pull the line aside.
        """
        places = self.ring[:: len(self.ring) // _SEARCH_POINTS]
        normal, offset = 1 + 0j, 0.0
        for tilts, shifts, limit in _SEARCH:
            normals, offsets = normal * np.exp(1j * tilts)[:, None], offset + shifts
            # A shift of the line moves every reflection alike.
            images = _reflected(places, normals, 0).astype(np.complex64)
            moves = (2 * offsets * normals).astype(np.complex64)
            misfits = np.abs(self._depth_at(images[:, None] + moves[..., None]))
            costs = np.minimum(misfits, limit).sum(axis=2) / len(places)
            if self.joint is not None:
                beside = np.abs((self.joint * normals.conj()).real - offsets)
                costs += _STALK_PULL * np.minimum(beside, 2 * limit)
            row, column = divmod(costs.argmin(), len(offsets))
            normal, offset = complex(normals[row, 0]), float(offsets[column])
        return normal, offset

    @cached_property
    def reflection(self) -> Array:
        """The ring (n,) in its mirror."""
        return _reflected(self.ring, *self.mirror)

    @cached_property
    def partners(self) -> Array:
        """For each point (n,), the index of the one that is nearest to its reflection."""
        points, reflected = (as_points(z).astype(np.float32) for z in (self.ring, self.reflection))
        nearness = reflected @ points.T
        nearness -= (np.abs(self.ring) ** 2 / 2).astype(np.float32)
        return np.asarray(nearness.argmax(axis=1))

    @cached_property
    def habit(self) -> Vector:
        """The whole blade: how winding, rough, lopsided, long and sharply pictured it is."""
        ring = self.ring
        return np.array(
            [
                np.log(np.abs(started_at(ring, 1) - ring).sum()),
                np.log(cv2.contourArea(cv2.convexHull(as_points(ring).astype(np.float32))) + 0.1),
                np.sqrt(np.abs(self._fine_bends)).mean(),
                np.sqrt(np.abs(turns(ring, 3))).mean(),
                np.sqrt(np.abs(self.reflection - ring[self.partners])).mean(),
                np.log(np.abs(ring).max()),
                np.log(min(self.size_px, _SHARPEST_PX)),
                self.joint is not None,
            ]
        )

    @cached_property
    def clues(self) -> Matrix:
        """A row for each point of the ring."""
        ring, partners, (normal, offset) = self.ring, self.partners, self.mirror
        outwards = unit(started_at(ring, 1) - started_at(ring, -1)) * -1j
        fine = self._fine_bends.reshape(-1, _FINE).T.copy()
        bends = [turns(ring, span) for span in _SPANS]
        depth, deepest, mouth = _pockets(ring)
        roughness = smooth(np.sqrt(np.abs(fine - bends[1] / 4)).mean(axis=0), 2)
        # How far inside the opposite margin a point's reflection falls.
        gap = np.abs(self.reflection - ring[partners])
        lacking = np.sqrt(gap) * np.sign(self._depth_at(self.reflection))
        from_joint = ring * 0 if self.joint is None else ring - self.joint
        columns = [
            *(fine.max(axis=0), fine.min(axis=0), roughness, *bends),
            *(np.abs(started_at(ring, span) - started_at(ring, -span)) for span in (3, 12)),
            *(depth, deepest, mouth, np.abs(ring)),
            *_parts(outwards * unit(ring).conj()),
            *self._depth_at(ring + _PROBES[:, None] * outwards) / np.abs(_PROBES[:, None]),
            lacking,
            np.sqrt(np.abs((ring * normal.conjugate()).real - offset)),
            (_reflected(outwards, normal, 0) * outwards[partners].conj()).real,
            *(each[partners] for each in (bends[1], bends[3], depth, roughness, lacking)),
            np.sqrt(np.abs(from_joint)),
            *_parts(outwards * unit(from_joint).conj()),
        ]
        rows = np.empty((len(ring), len(columns) + len(self.habit)), np.float32)
        rows.T[: len(columns)], rows[:, len(columns) :] = columns, self.habit
        return rows

    @cached_property
    def _fine_bends(self) -> Vector:
        return turns(self.fine, 2)

    @cached_property
    def _depths(self) -> tuple[Array, float]:
        """A coarse map of the distance inside the outline, and its cells for each unit."""
        zoom = _GRID / 2 / _GRID_REACH / float(np.abs(self.ring).max())
        inside = np.zeros((_GRID, _GRID), np.uint8)
        corners = np.rint((as_points(self.ring) * zoom + _GRID / 2) * 16).astype(np.int32)
        cv2.fillPoly(inside, [corners], (1,), shift=4)
        within, beyond = (cv2.distanceTransform(m, cv2.DIST_L2, 3) for m in (inside, 1 - inside))
        return (within - beyond + 0.5 - inside) / zoom, zoom

    def _depth_at(self, places: Array) -> Array:
        depths, zoom = self._depths
        cells = np.asarray(places * zoom + (1 + 1j) * _GRID / 2, np.complex64)
        pairs = cells.view(np.float32).reshape(-1, places.shape[-1], 2)
        found = cv2.remap(depths, pairs, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        return found.reshape(places.shape)


def _reflected(places: Array, normal: Array | complex, offset: Array | float) -> Array:
    return np.asarray(places - 2 * ((places * np.conj(normal)).real - offset) * normal)


def _parts(values: Array) -> tuple[Vector, Vector]:
    return values.real, values.imag


def _pockets(ring: Array) -> tuple[Vector, Vector, Vector]:
    """Square roots of each point's depth under the hull, and of its pocket's depth and mouth.

    The ring's first point is its farthest, and so is on the hull.
    """
    corners = hull_corners(as_points(ring))
    starts = np.concatenate([[0], corners[corners > 0]])
    pocket = np.searchsorted(starts, np.arange(len(ring)), side="right") - 1
    mouths = started_at(ring[starts], 1) - ring[starts]
    depths = np.abs(((ring - ring[starts][pocket]) * unit(mouths).conj()[pocket]).imag)
    deepest = np.maximum.reduceat(depths, starts)
    return np.sqrt(depths), np.sqrt(deepest)[pocket], np.sqrt(np.abs(mouths))[pocket]
