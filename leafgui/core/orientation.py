"""Keeping work in its place when a picture's EXIF orientation changes."""

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from leafgui.core.arrays import Point
from leafgui.core.work import Work

ORIENTATIONS = range(1, 9)

_TRANSPOSED, _MIRRORED, _FLIPPED = (5, 6, 7, 8), (2, 3, 6, 7), (3, 4, 7, 8)


@dataclass(frozen=True)
class Frame:
    """The size of an upright picture, and the EXIF orientation that turned it upright."""

    width: int
    height: int
    orientation: int = 1

    def with_orientation(self, orientation: int) -> "Frame":
        if (orientation in _TRANSPOSED) == (self.orientation in _TRANSPOSED):
            return Frame(self.width, self.height, orientation)
        return Frame(self.height, self.width, orientation)

    def point_from(self, other: "Frame", point: Point) -> Point:
        """Where a point of the same picture in the `other` frame lies in this one."""
        x, y = other._flipped(*point)
        if (other.orientation in _TRANSPOSED) != (self.orientation in _TRANSPOSED):
            x, y = y, x
        return self._flipped(x, y)

    def _flipped(self, x: float, y: float) -> Point:
        return (
            self.width - 1 - x if self.orientation in _MIRRORED else x,
            self.height - 1 - y if self.orientation in _FLIPPED else y,
        )


def turned(work: Work, orientation: int, frame: Frame) -> Work:
    """Work that was done under another `orientation`, with its points and boxes in `frame`."""
    if orientation == frame.orientation:
        return work
    old = frame.with_orientation(orientation)

    def turn(value: Any) -> Any:
        match value:
            case (int() | float(), int() | float()):
                return frame.point_from(old, (value[0], value[1]))
            case (int(x), int(y), int(width), int(height)):
                xs, ys = zip(turn((x, y)), turn((x + width - 1, y + height - 1)), strict=True)
                return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
            case tuple():
                return tuple(map(turn, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{f.name: turn(getattr(value, f.name)) for f in fields(value)})
        return value

    moved: Work = turn(work)
    return moved
