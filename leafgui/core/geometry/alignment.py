"""Laying one outline over another, and the mean of many."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.arrays import Array, Points
from leafgui.core.geometry import outline as outlines

_POINTS = 256
_DENSE_POINTS = 1024
# A point may slide this share of the way round to find its counterpart.
_SLIDE = 0.04
_ROUNDS = 3
_UP = -1j  # On screen, y runs downwards.
_SAME_WAY_UP = np.cos(np.radians(30))


def align(outline: Points, axis: Points, target: Points, target_axis: Points) -> Points:
    """The outline (n, 2) laid on the target, base on base and tip on tip.

    Each axis is a line (m, 2) from the base to the tip. This is Bookstein's two-point registration,
    of whichever face of the outline lies nearer to the target.
    """
    (base, tip), (new_base, new_tip) = (
        outlines.as_complex(line[[0, -1]]) for line in (axis, target_axis)
    )
    along = outlines.as_points((outlines.as_complex(outline) - base) / (tip - base))
    faces = (
        outlines.as_points(new_base + outlines.as_complex(face) * (new_tip - new_base))
        for face in (along, outlines.mirror(along))
    )
    return min(faces, key=lambda face: mean_gap(face, target))


def mean_outline(members: Sequence[Points]) -> Points:
    """The mean shape (256, 2) of outlines, about the origin and at unit area.

    As in generalised Procrustes analysis (Gower 1975), the members are aligned to the mean and
    averaged by turns, so their place, size and face do not count. Points may slide a little
    along the outline, to meet their counterparts. It stands as most of the members do.
    """
    mean = _most_typical(members)
    for _ in range(_ROUNDS):
        goal = _unit(mean, _POINTS)
        laid, ups = zip(*(_superimposed(member, goal) for member in members), strict=True)
        mean = outlines.as_points(np.mean([_counterparts(each, goal) for each in laid], axis=0))
    agreeing = np.real(np.outer(ups, np.conj(ups))) > _SAME_WAY_UP
    up = np.dot(agreeing[agreeing.sum(axis=1).argmax()], ups)
    return outlines.as_points(_unit(mean, _POINTS) * _UP * abs(up) / up)


def mean_gap(outline: Points, target: Points) -> float:
    """The mean distance from a point of either outline to the other."""
    ours, theirs = (outlines.as_complex(outlines.resample(x, _POINTS)) for x in (outline, target))
    gaps = np.abs(ours[:, None] - theirs)
    return float(gaps.min(axis=0).mean() + gaps.min(axis=1).mean()) / 2


def _superimposed(outline: Points, goal: Array) -> tuple[Array, complex]:
    """The outline as complex points that lie best on the goal, and where its top now points."""
    faces = [_unit(face, _DENSE_POINTS) for face in (outline, outlines.mirror(outline))]
    stride = _DENSE_POINTS // _POINTS
    # One FFT gives the best turn for every starting point at once.
    fits = np.fft.ifft(np.fft.fft([face[::stride] for face in faces]) * np.fft.fft(goal).conj())
    face, start = np.unravel_index(np.abs(fits).argmax(), fits.shape)
    turn = np.exp(-1j * np.angle(fits[face, start]))
    return np.roll(faces[face], -start * stride) * turn, (-_UP if face else _UP) * turn


def _unit(outline: Points, count: int) -> Array:
    centred = outlines.resample(outline, count) - outlines.centroid(outline)
    return np.asarray(outlines.as_complex(centred) / np.sqrt(max(outlines.area(outline), 1e-9)))


def _most_typical(members: Sequence[Points]) -> Points:
    spectra = np.abs(np.fft.fft([_unit(member, 64) for member in members]))
    return members[int(np.linalg.norm(spectra - spectra.mean(axis=0), axis=1).argmin())]


def _counterparts(dense: Array, goal: Array) -> Array:
    """For each point of the goal, the point of `dense` that plays the same part.

    Pairing by arc length alone would average a lobe with its neighbour's sinus.
    """
    stride = len(dense) // len(goal)
    slides = np.arange(-round(_SLIDE * len(dense)), round(_SLIDE * len(dense)) + 1)
    places = np.arange(len(goal)) * stride
    candidates = (places[:, None] + slides) % len(dense)
    gaps = np.abs(dense[candidates] - goal[:, None])
    turns = np.abs(_heading(dense, stride)[candidates] - _heading(goal, 1)[:, None])
    slide = outlines.smooth(slides[(gaps + 0.1 * turns).argmin(axis=1)].astype(float), 2)
    return np.asarray(dense[np.rint(places + slide).astype(int) % len(dense)])


def _heading(points: Array, stride: int) -> Array:
    return np.asarray(np.exp(1j * np.angle(np.roll(points, -stride) - np.roll(points, stride))))
