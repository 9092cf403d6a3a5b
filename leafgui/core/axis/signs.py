"""What speaks for or against each place on an outline being the blade's base.

Every sign is taken as seen from that place, looking at the tip that would go with it, and in
units of the blade's size. So none changes when the leaf is turned, enlarged or turned over.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.axis.veins import VeinMap
from leafgui.core.cached import cached_property
from leafgui.core.geometry.outline import (
    angles,
    as_points,
    convex_hull,
    perimeter,
    started_at,
    unit,
)

_SPANS = np.array([4, 10, 24, 56, 128, 256]) / 1024  # Shares of the outline.
_BLURS = np.array([1, 3, 8, 30]) / 1024
_STRETCHES = np.array([0, 0.12, 0.4, 0.75, 1])  # Of each side, from the base to the tip.
_TIP_STRIDE = 4
_NEARLY_AS_FAR = 0.85
# Where the map is read on one side of the axis: along it in lengths and across it in half widths,
_GRID = (
    np.array([0.06, 0.2, 0.4, 0.6, 0.8, 0.94])[:, None] + 1j * np.array([0, 0.35, 0.75])
).ravel()
# and in a fan round the base, in lengths.
_FAN = (np.array([0.08, 0.2, 0.4])[:, None] * np.exp(1j * np.radians([20, 50, 85, 130]))).ravel()


@dataclass(frozen=True, eq=False)
class BaseSigns:
    """`ring` is the outline as evenly spaced complex points about `centre`, its centroid."""

    ring: Array
    centre: complex
    veins: VeinMap

    @cached_property
    def winding(self) -> float:
        """The outline's length over its hull's: 1 for an oval, and 3 or more with many leaflets."""
        coarse = as_points(self.ring[::4])
        return min(max(perimeter(coarse) / (perimeter(convex_hull(coarse)) + 1e-9), 1), 9)

    @cached_property
    def _step(self) -> float:
        return float(np.abs(self.ring[1:] - self.ring[:-1]).mean())

    def at(self, bases: Array) -> Matrix:
        """A row of signs for each of these indices of the ring."""
        ring = self.ring
        tips, chords = facing(ring, bases, _TIP_STRIDE)
        seen = (ring[::8] - ring[bases, None]) * (1 / chords[:, None])
        left, right = -seen.imag.min(axis=1), seen.imag.max(axis=1)
        middle = -ring[bases] / chords
        proportions = [
            np.log(left + right + 0.01),
            np.abs(left - right) / (left + right + 0.01),
            seen.real.min(axis=1),
            seen.real.max(axis=1),
            np.full(len(bases), np.log(self.winding)),
            middle.real,
            np.abs(middle.imag),
            np.abs(chords) / np.abs(ring).max(),
            np.abs((tips - bases) % len(ring) / len(ring) - 0.5),
        ]
        return np.column_stack(
            [
                *proportions,
                *self._corner(bases, chords),
                *self._corner(tips, -chords),
                *self._teeth(bases, tips),
                *self._tissue(bases, chords, (left + right) / 2),
                *self._all_over(bases, chords),
            ]
        )

    def _corner(self, ends: Array, inwards: Array) -> list[Matrix]:
        """How sharp each end is at several scales, and how lopsided."""
        ring = self.ring
        spans = np.rint(_SPANS * len(ring) / np.sqrt(self.winding)).astype(int)
        scale = unit(inwards).conj()[:, None] / (spans * self._step)
        ahead, behind = (
            (ring.take(ends[:, None] + way, mode="wrap") - ring[ends, None]) * scale
            for way in (spans, -spans)
        )
        return [(ahead + behind).real, (behind - ahead).imag, np.abs(ahead - behind.conj())]

    def _teeth(self, bases: Array, tips: Array) -> list[Matrix]:
        """Which way teeth and lobes lean, and where the margin is rough."""
        count = len(self.ring)
        one_side = (tips - bases)[:, None] % count
        stops = bases[:, None] + np.rint(np.array([one_side, one_side - count]) * _STRETCHES)
        laps, places = np.divmod(stops.astype(int), count)
        running = self._swerves[..., places] + laps * self._swerves[..., -1, None, None, None]
        leans, roughs = running[..., 1:] - running[..., :-1]
        return [*(leans[:, 0] + leans[:, 1]), *(roughs[:, 0] - roughs[:, 1])]

    @cached_property
    def _swerves(self) -> Array:
        """Running sums (2, blurs, n) of how the margin strays from its trend at each blur.

        The first is of cubes: a saw tooth rises gently, and drops steeply where it leans.
        """
        count = len(self.ring)
        trends = np.fft.ifft(np.fft.fft(started_at(self.ring, 1) - self.ring) * _dampings(count))
        swerves = angles(trends[:-1] * trends[1:].conj())
        both = np.array([swerves * swerves * swerves, np.abs(swerves)])
        totals = np.abs(both).sum(axis=2, keepdims=True) + 0.003 * count
        return np.asarray(both.cumsum(axis=2) * (1 / totals))

    def _tissue(self, bases: Array, chords: Array, half_widths: Array) -> list[Matrix]:
        """The cover and the grain at pairs of places on either side of the axis."""
        grid = _GRID.real + 1j * _GRID.imag * half_widths[:, None]
        places = np.column_stack([grid, np.tile(_FAN, (len(bases), 1))])
        start, turn = self.centre + self.ring[bases, None], np.exp(-2j * np.angle(chords))
        sides = [start + side * chords[:, None] for side in (places, places.conj())]
        one, other = map(self.veins.cover_at, sides)
        left, right = (self.veins.grains_at(side) * turn[:, None, None] for side in sides)
        grains = left + right.conj()
        uneven = np.abs(one - other).reshape(len(bases), -1, 6).mean(axis=2)
        off_axis = places[0].imag != 0
        return [
            one + other,
            uneven,
            *grains.real.transpose(2, 0, 1),
            *grains[:, off_axis].imag.transpose(2, 0, 1),
        ]

    def _all_over(self, bases: Array, chords: Array) -> list[Array]:
        """How well the blade mirrors itself, and its veins spread from the base or the midrib."""
        places, grains = self.veins.samples
        start = (self.centre + self.ring[bases, None]).astype(np.complex64)
        along = chords[:, None].astype(np.complex64)
        seen = (places - start) * (1 / along)
        mirrored = self.veins.cover_at(start + seen.conj() * along)
        far, upright = np.abs(seen) + 1e-6, unit(along).conj() ** 2
        spreading = np.square(seen.conj() * (1 / far)) * upright
        near, side = np.exp(-3 * far), np.tanh(20 * seen.imag)
        midrib = (1 - np.abs(side)) * (1 - 2 * seen.real)  # It is stronger towards the base.
        return [
            mirrored.mean(axis=1),
            np.abs(np.sign(seen.imag).mean(axis=1)),
            (spreading @ grains).real / len(places),
            ((near * spreading) @ grains).real / (near.sum(axis=1, keepdims=True) + 1),
            (side @ grains * upright).imag / len(places),
            (np.abs(side) @ grains * upright).real / len(places),
            (midrib @ grains * upright).real / len(places) * 10,
        ]


@cache
def _dampings(count: int) -> Matrix:
    """What each blur leaves of each wave round a ring of so many points."""
    waves = np.fft.fftfreq(count, 1 / count)
    return np.asarray(np.exp(-2 * (np.pi * np.outer(_BLURS, waves)) ** 2))


def facing(ring: Array, bases: Array, stride: int = 1) -> tuple[Array, Array]:
    """For each base, the index of the point opposite, and the complex chord to the far end.

    The point lies farthest off, more or less straight through the centroid. The chord reaches as
    far, but towards the middle of all that is nearly as far, so it passes between two shoulders.
    """
    starts = ring[bases, None].astype(np.complex64)
    rays = ring[::stride].astype(np.complex64) - starts
    reach = np.abs(rays) * np.exp(-np.square(angles(rays * -starts.conj())))
    weights = np.maximum(reach - _NEARLY_AS_FAR * reach.max(axis=1, keepdims=True), 0)
    bearings = np.exp(1j * np.angle((weights * rays).sum(axis=1)))
    lengths = ((rays * bearings[:, None].conj()).real * (weights > 0)).max(axis=1)
    return reach.argmax(axis=1) * stride, bearings.astype(complex) * np.maximum(lengths, 1e-6)
