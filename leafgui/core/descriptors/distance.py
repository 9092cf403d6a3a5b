"""The distance of Suk, Flusser and Novotný (2013, Eqs. 7 to 9), and the mean under it.

A descriptor's values are amplitudes followed by phases. Neither the face that a leaf lies on nor
which of its ends is which can be told reliably, so a query is compared in four poses.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.descriptors.descriptor import Invariance, Metric
from leafgui.core.parameters import Number

ANY_POSE = (
    Invariance.SHIFT
    | Invariance.ROTATION
    | Invariance.SCALE
    | Invariance.STARTING_POINT
    | Invariance.MIRROR
)

_BLOCK_ROWS = 256  # Few enough to stay in the processor's cache, however many references.
_ALIGNMENT_ROUNDS = 3


@dataclass(frozen=True, eq=False)
class Layout:
    """How to read a descriptor's values.

    They are one or two views of the leaf, each of `amplitude_count` amplitudes and then a phase
    for each of `phase_weights` (the authors' w_c). Only the first view is compared; a descriptor
    that cannot work out its values after half a turn keeps those as the second. `mirrored` and
    `half_turned` map an array of (views, values) to another.
    """

    amplitude_count: int
    phase_weights: Vector
    mirrored: Callable[[Matrix], Matrix]
    half_turned: Callable[[Matrix], Matrix] = np.flipud

    @property
    def width(self) -> int:
        return self.amplitude_count + len(self.phase_weights)

    def poses(self, values: Vector) -> Array:
        """The leaf from either end and on either face, as (4, views, width)."""
        views = values.reshape(-1, self.width)
        ends = [views, self.half_turned(views)]
        poses = np.array([*ends, *map(self.mirrored, ends)], np.float32)
        phases = poses[..., self.amplitude_count :]
        phases -= 2 * np.pi * np.rint(phases / (2 * np.pi))
        return poses


def amplitudes_and_phases(amplitudes: Vector, phases: Vector) -> Vector:
    """One view (amplitudes + phases,) of a leaf, with its phases wrapped to between −π and π."""
    return np.concatenate([amplitudes, np.angle(np.exp(1j * phases))])


def change_phases(views: Matrix, sign: int = 1, half_turns: Array | int = 0) -> Matrix:
    """Views (views, 2 * n) with each of their n phases times `sign`, plus π for each half turn.

    `half_turns` is one integer, or one for each phase. The result is not wrapped.
    """
    amplitudes, phases = np.hsplit(views, 2)
    return np.hstack([amplitudes, sign * phases + np.pi * (half_turns % 2)])


def phase_distances(first: Array, second: Array) -> Array:
    """Eq. 8: the short way round, from 0 to π, between arrays of angles from −π to π."""
    gaps = np.abs(first - second)
    return np.asarray(np.minimum(gaps, 2 * np.pi - gaps, out=gaps))


def size_distances(diameter_mm: float, diameters_mm: Vector) -> Vector:
    """Eq. 7: the distances (n,) from one diameter to others (n,); NaN where either is NaN.

    They depend only on the ratio of the two, and rise from 0 for leaves of one size towards 1.
    """
    exponents = (diameter_mm - diameters_mm) ** 2 / (2 * diameter_mm * diameters_mm)
    return np.asarray(-np.expm1(-exponents))


def paper_metric(
    layout_of: Callable[..., Layout], *, size_weight: float, phase_weight: float | None = None
) -> Metric:
    """Eq. 9 for values laid out as `layout_of(**orders)` says, with these default weights.

    Its distances leave out the size term, which the ranking adds where both leaves have a scale.
    """
    weights = [_weight("size_weight", "Size weight", size_weight, "How much size counts.")]
    if phase_weight is not None:
        weights.append(
            _weight("phase_weight", "Phase weight", phase_weight, "How much angles count.")
        )
    return Metric(partial(_distances, layout_of), partial(_mean, layout_of), tuple(weights))


def _weight(key: str, title: str, default: float, help: str) -> Number:
    """Each descriptor has its own units, so a weight's range follows from its default."""
    decade = int(np.floor(np.log10(default)))
    return Number(key, title, default, 0, 10.0 ** (decade + 3), 10.0 ** (decade - 1), help)


def _distances(
    layout_of: Callable[..., Layout],
    query: Vector,
    references: Matrix,
    size_weight: float,
    phase_weight: float = 0,
    **orders: Any,
) -> Vector:
    layout = layout_of(**orders)
    return np.asarray(_by_pose(layout, layout.poses(query), references, phase_weight).min(axis=0))


def _mean(
    layout_of: Callable[..., Layout],
    rows: Matrix,
    size_weight: float,
    phase_weight: float = 0,
    **orders: Any,
) -> Vector:
    """The mean of leaves, each in the pose that brings it nearest to that mean."""
    layout = layout_of(**orders)
    leaves = [layout.poses(row) for row in rows]
    mean = leaves[0][0]
    for _ in range(_ALIGNMENT_ROUNDS):
        aligned = [
            poses[_by_pose(layout, poses, mean[:1], phase_weight).argmin()] for poses in leaves
        ]
        amplitudes, phases = np.split(np.array(aligned), [layout.amplitude_count], axis=-1)
        mean = np.hstack([amplitudes.mean(axis=0), np.angle(np.exp(1j * phases).sum(axis=0))])
    return np.asarray(mean.ravel())


def _by_pose(layout: Layout, poses: Array, references: Matrix, phase_weight: float) -> Matrix:
    """Eq. 9 without its size term, as (poses, references)."""
    split = layout.amplitude_count
    amplitudes, phases = poses[:, :1, :split], poses[:, :1, split:]
    weights = (phase_weight * layout.phase_weights).astype(np.float32)
    distances = np.empty((len(poses), len(references)), np.float32)
    for start in range(0, len(references), _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        gaps = references[rows, :split] - amplitudes
        turns = phase_distances(references[rows, split : layout.width], phases)
        distances[:, rows] = np.sqrt(np.vecdot(gaps, gaps)) + turns @ weights
    return distances
