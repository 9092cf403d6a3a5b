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

    @cached_property
    def half(self) -> "Picture":
        """Half as wide and high. It is kept, so that every search for something small shares it."""
        return Picture(_halved(self.rgb))

    def small_rgb(self, longest_px: int) -> RGB:
        size = _fitted(self.rgb, longest_px)
        return _averaged(self._ample_for(size).rgb, size)

    def small_grey(self, longest_px: int) -> Array:
        size = _fitted(self.rgb, longest_px)
        return _averaged(self._ample_for(size).grey, size)

    def _ample_for(self, size: tuple[int, int]) -> "Picture":
        return self.half._ample_for(size) if _can_halve(self.rgb, size) else self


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
    return _averaged(image, _fitted(image, longest_px))


def _fitted(image: Array, longest_px: int) -> tuple[int, int]:
    height, width = image.shape[:2]
    factor = min(longest_px / max(height, width), 1)
    return max(1, round(width * factor)), max(1, round(height * factor))


def _averaged(image: Array, size: tuple[int, int]) -> Array:
    """Area averaging is only quick for an exact halving, so sample at twice the size and halve."""
    if image.shape[1::-1] == size:
        return image
    while _can_halve(image, size):
        image = _halved(image)
    return _halved(cv2.resize(image, (2 * size[0], 2 * size[1])))


def _can_halve(image: Array, size: tuple[int, int]) -> bool:
    """Whether half of the image is still twice as large as is wanted."""
    return bool(max(image.shape[:2]) > 4 * max(size) and min(image.shape[:2]) > 1)


def _halved(image: Array) -> Array:
    """The mean of each 2 x 2 pixels. An odd last row or column is dropped."""
    height, width = (side // 2 for side in image.shape[:2])
    even = image[: 2 * height, : 2 * width]
    return cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
