"""A standard place, size, direction and starting point for an outline.

This is Eq. 1 of Suk, Flusser and Novotný (2013), "Comparison of Leaf Recognition by Moments and
Fourier Descriptors".
"""

import cv2
import numpy as np

from leafgui.core.arrays import Points
from leafgui.core.geometry.outline import as_complex, as_points, centroid, perimeter

_TIE_DECIMALS = 9


def standardised(outline: Points) -> Points:
    """The outline (n, 2) at unit perimeter, with its centroid at the origin and its axis along x.

    It starts at its leftmost point. The result is invariant to translation, rotation, scale and
    starting point, but not to reflection.
    """
    centred = (outline - centroid(outline)) / perimeter(outline)
    return from_leftmost(as_points(as_complex(centred) * np.exp(-1j * axis_angle(centred))))


def both_ends(outline: Points) -> tuple[Points, Points]:
    """The standardised outline, and the same after half a turn.

    On a nearly symmetric leaf, noise decides which of the two comes first.
    """
    first = standardised(outline)
    return first, from_leftmost(-first)


def axis_angle(outline: Points) -> float:
    """The direction of the principal axis, in radians from x towards y: clockwise on screen.

    The second central moments of the enclosed area give the axis, and the complex moment c21
    chooses the end that tapers more. It is unstable for a shape that spreads equally every way.
    """
    # OpenCV takes an area below 1e-7 for none, and float32 is coarse far from the origin.
    offsets = outline - centroid(outline)
    mu = cv2.moments((offsets / np.abs(offsets).max()).astype(np.float32))
    angle = np.arctan2(2 * mu["mu11"], mu["mu20"] - mu["mu02"]) / 2
    c21 = complex(mu["mu30"] + mu["mu12"], mu["mu21"] + mu["mu03"])
    return float(angle + np.pi if (c21 * np.exp(-1j * angle)).real < 0 else angle)


def from_leftmost(outline: Points) -> Points:
    """The same outline, starting at its least x and, among equals, its least y."""
    x, y = outline.round(_TIE_DECIMALS).T
    return np.roll(outline, -np.lexsort((y, x))[0], axis=0)
