"""Pages with one leaf of known area."""

import cv2
import numpy as np

from benchmarks.measuring.staging import PX_PER_MM
from leafgui.core.geometry.outline import area
from tests.blades import blade_outline

_OUTLINE_MM = blade_outline("Betula pendula", length_px=70)
LEAF_MM2 = area(_OUTLINE_MM)


def with_leaf(page, corner_mm=(100, 80)):
    outline = np.rint((_OUTLINE_MM + corner_mm) * PX_PER_MM).astype(np.int32)
    return cv2.fillPoly(page.copy(), [outline], (60, 130, 50))


def dotted_page(dots_mm):
    page = np.full((210 * PX_PER_MM, 250 * PX_PER_MM, 3), 245, np.uint8)
    for x, y in dots_mm:
        cv2.circle(page, (x * PX_PER_MM, y * PX_PER_MM), 2 * PX_PER_MM, (20, 20, 30), -1)
    return with_leaf(page)
