"""A scale from each ruler in a picture."""

from collections.abc import Sequence
from math import dist

import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.calibration.graduation import Graduation, graduated
from leafgui.core.calibration.stripes import find_stripes, halvings
from leafgui.core.calibration.ticks import TickRow, follow, narrowing, thinned
from leafgui.core.picture import Picture, per_picture
from leafgui.core.pressed import moved
from leafgui.core.scale import Evidence, Scale

_MOST_TRIES = 14
_SIGNIFICANT = 3.5  # Standard errors.
_FLAT = 0.015  # A change of scale from the picture's middle to its corner that is not worth a warp.
# A row under this share of the diagonal shows a tilt only if the ruler's edges agree.
_SHORT, _FLAT_IF_SHORT = 0.16, 0.05
# Lenses of 24 to 55 mm on a full frame, as shares of the diagonal, and how usual each one is.
_FOCAL_LENGTHS = np.geomspace(0.55, 1.27, 15)
_USUAL = -0.5 * (np.log(_FOCAL_LENGTHS / 0.75) / 0.3) ** 2
_LEAST_SKEW_ERROR, _MOST_SKEW = 0.006, 0.07  # Radians.
_MOST_DOUBT = 0.04


@per_picture
def read_rulers(picture: Picture) -> tuple[Scale, ...]:
    """One for each row of ticks that can be read, the longest row first."""
    copies = halvings(picture)
    waiting = find_stripes(copies)
    read: list[tuple[TickRow, Graduation]] = []
    for tries in range(_MOST_TRIES):
        if not waiting or (read and tries >= _MOST_TRIES // 2):
            break
        if row := follow(copies, waiting.pop(0)):
            found = graduated(copies, row) or _at_wider_spacing(copies, row)
            waiting = [each for each in waiting if not row.covers(each, any_pitch=bool(found))]
            if found:
                read.append(found)
    read.sort(key=lambda each: (each[0].first - each[0].last) * each[1].tick_mm)
    scales = [_scale(copies, *each) for each in read]
    # If the best row is seen too steeply, a shorter one merely fails to show it.
    return tuple(filter(None, scales)) if scales and scales[0] else ()


def _at_wider_spacing(copies: Sequence[Picture], row: TickRow) -> tuple[TickRow, Graduation] | None:
    """Thin ticks far apart are striped as clearly at a fraction of their spacing."""
    for times in (2, 3, 4):
        if found := graduated(copies, thinned(copies, row, times)):
            return found
    return None


def _scale(copies: Sequence[Picture], row: TickRow, graduation: Graduation) -> Scale | None:
    size = np.array([copies[0].width, copies[0].height])
    diagonal, horizon = float(np.hypot(*size)), _horizon(row, size / 2)
    change, length_px = np.hypot(*horizon) * diagonal / 2, dist(*row.ends)
    is_short = length_px < _SHORT * diagonal
    is_flat = change < (_FLAT_IF_SHORT if is_short else _FLAT)
    if is_short and not is_flat:
        share = narrowing(copies, row)
        is_flat = share == 0 and abs(row.terms[3]) > _SIGNIFICANT * row.errors[3]
        if not is_flat and (share is None or abs(share - 1) > 0.3):
            return None
    if not is_flat and np.hypot(*row.errors[3:]) / row.pitch_px * diagonal / 2 > _MOST_DOUBT:
        return None
    warps = [
        np.eye(3) if is_flat else _facing(horizon, focal * diagonal, size / 2)
        for focal in _FOCAL_LENGTHS
    ]
    # About the row's middle: half a tick each way along it, and the same up and down a tick.
    middle = (row.first + row.last) / 2
    cross = row.points(middle + np.array([-0.5, 0.5, 0, 0]), np.array([0, 0, -0.5, 0.5]))
    seen = np.array([moved(cross, warp) for warp in warps]) @ (1, 1j)
    along, across = seen[:, 1] - seen[:, 0], seen[:, 3] - seen[:, 2]
    skews, breadths = np.angle(across / along / 1j), np.log(np.abs(across / along))
    # The lens is unknown, but through the right one the ticks stand square to the ruler.
    likely = _USUAL - 0.5 * (skews / max(_LEAST_SKEW_ERROR, 2 * row.errors[1])) ** 2
    best = likely.argmax()
    doubt = np.abs(breadths - breadths[best])[likely > likely[best] - 2].max() / 2
    if doubt > _MOST_DOUBT or abs(skews[best]) > _MOST_SKEW + 2 * row.errors[1]:
        return None

    length_mm = (row.last - row.first) * graduation.tick_mm
    zoom = length_px / dist(*moved(row.ends, warps[best]))
    return Scale(
        length_mm / length_px,
        f"From a ruler in {graduation.name}",
        None if is_flat else np.diag([zoom, zoom, 1]) @ warps[best],
        Evidence(row.ends, f"{length_mm:.0f} mm"),
    )


def _horizon(row: TickRow, centre: Vector) -> Vector:
    """How nearness to the camera changes with each pixel in x and y, as a share of the centre's.

    Ticks that crowd show it along the ruler, and ticks that fan out show it across.
    """
    terms, errors = row.terms[3:], row.errors[3:]
    if (np.abs(terms) <= _SIGNIFICANT * errors).all():
        return np.zeros(2)
    gradient = np.linalg.inv(row.axes) @ (terms**3 / (terms**2 + errors**2 + 1e-18))
    return np.asarray(gradient / (1 + gradient @ (centre - row.origin)))


def _facing(horizon: Vector, focal_px: float, centre: Vector) -> Matrix:
    """The homography of turning the camera, by the shortest way, until it faces the page."""
    normal = np.array([*horizon * focal_px, 1])
    x, y, z = normal / np.linalg.norm(normal)
    turn = np.array([[1, 0, -x], [0, 1, -y], [x, y, z]])
    turn[:2, :2] -= np.outer((x, y), (x, y)) / (1 + z)
    camera = np.array([[focal_px, 0, centre[0]], [0, focal_px, centre[1]], [0, 0, 1]])
    return np.asarray(camera @ turn @ np.linalg.inv(camera))
