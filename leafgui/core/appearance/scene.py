"""A photo taken as a whole, because its background is not plain."""

from dataclasses import dataclass

import cv2

from leafgui.core.appearance.portrait import OBJECT_PX
from leafgui.core.arrays import RGB

_CLOSE_SHARE = 0.6


@dataclass(frozen=True, eq=False)
class Scene:
    """Two `views` (OBJECT_PX, OBJECT_PX, 3): the middle square, and a closer one in a mirror."""

    views: tuple[RGB, RGB]

    @classmethod
    def of(cls, rgb: RGB) -> "Scene":
        return cls((_middle(rgb, 1), cv2.flip(_middle(rgb, _CLOSE_SHARE), 1)))


def _middle(rgb: RGB, share: float) -> RGB:
    height, width = rgb.shape[:2]
    side = max(int(min(height, width) * share), 1)
    top, left = (height - side) // 2, (width - side) // 2
    square = rgb[top : top + side, left : left + side]
    return cv2.resize(square, (OBJECT_PX, OBJECT_PX), interpolation=cv2.INTER_AREA)
