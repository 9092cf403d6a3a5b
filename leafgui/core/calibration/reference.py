"""Finding an object of known area: the page's one square, card or disc."""

from math import sqrt

import cv2
import numpy as np

from leafgui.core.arrays import Points
from leafgui.core.geometry import outline as outlines
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture, per_picture
from leafgui.core.scale import Evidence, Scale
from leafgui.core.segmentation.edges import refined
from leafgui.core.segmentation.working_copy import objects_in

_LEAST_PX = 120  # In the working copy. Anything smaller has no shape to judge.
_MOST_SHARE = 0.25  # Of the picture. Anything larger is the paper.
_MOST_ELONGATION = 1.7  # A bank card passes, and a ruler does not.
_ROUGH_FILL, _RECTANGLE_FILL, _DISC_FILL = 0.8, 0.93, 0.94


def scale_from_object(picture: Picture, area_mm2: float) -> Scale | None:
    found = _regular_object(picture)
    if not found:
        return None
    label = f"{area_mm2:g} mm²"
    evidence = Evidence(found.outline, label, (found.outline,))
    return Scale(sqrt(area_mm2 / found.area_px), f"From an object of {label}", None, evidence)


@per_picture
def _regular_object(picture: Picture) -> Region | None:
    """None if there are several, since any of them may be the one."""
    objects, residual = objects_in(picture)
    height, width = residual.rgb.shape[:2]
    found = []
    for rough in objects:
        x, y, across, down = rough.bbox
        is_whole = x > 0 and y > 0 and x + across < width and y + down < height
        if not (is_whole and _LEAST_PX < rough.area_px < _MOST_SHARE * width * height):
            continue
        if max(_fills(rough.outline)) > _ROUGH_FILL:
            exact = refined(rough, residual.rgb, picture.rgb).filled()
            rectangle, disc = _fills(exact.outline)
            if rectangle > _RECTANGLE_FILL or disc > _DISC_FILL:
                found.append(exact)
    return found[0] if len(found) == 1 else None


def _fills(outline: Points) -> tuple[float, float]:
    """The shares that an outline fills of the least rectangle and circle around it."""
    points, area = outline.astype("f4"), outlines.area(outline)
    short, long = sorted(cv2.minAreaRect(points)[1])
    if long > _MOST_ELONGATION * short:
        return 0, 0
    return area / (short * long), area / (np.pi * cv2.minEnclosingCircle(points)[1] ** 2)
