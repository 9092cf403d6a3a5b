"""One decoded page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import cv2

from leafgui.core.arrays import RGB, Array
from leafgui.core.cached import cached_property

MM_PER_INCH = 25.4

T = TypeVar("T")


@dataclass(frozen=True)
class ResolutionTag:
    """A resolution that may be a scale. A camera's, or a mere filler, makes no tag."""

    dpi: float
    from_scanner: bool  # or measured in ImageJ; any other is doubtful, and only offered


@dataclass(frozen=True, eq=False)
class Picture:
    """8-bit RGB, upright, with square pixels."""

    rgb: RGB
    tag: ResolutionTag | None = None

    @property
    def width(self) -> int:
        return int(self.rgb.shape[1])

    @property
    def height(self) -> int:
        return int(self.rgb.shape[0])

    @cached_property
    def grey(self) -> Array:
        return cv2.cvtColor(self.rgb, cv2.COLOR_RGB2GRAY)


def per_picture(find: Callable[[Picture], T]) -> Callable[[Picture], T]:
    """Remember a function's answer for as long as its picture lives."""
    answers: WeakKeyDictionary[Picture, T] = WeakKeyDictionary()

    @wraps(find)
    def remembered(picture: Picture) -> T:
        if picture not in answers:
            answers[picture] = find(picture)
        return answers[picture]

    return remembered


def shrink(image: Array, longest_px: int) -> Array:
    """The image averaged down until its longer side is at most `longest_px`."""
    height, width = image.shape[:2]
    factor = longest_px / max(height, width)
    if factor >= 1:
        return image
    size = max(1, round(width * factor)), max(1, round(height * factor))
    # Area averaging is only quick for an exact halving, so sample at a power of two and halve.
    halvings = 2 if factor < 1 / 4 else 1
    image = cv2.resize(image, (size[0] << halvings, size[1] << halvings))
    for _ in range(halvings):
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return image
