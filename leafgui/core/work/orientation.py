"""Keeping work in its place when a picture is turned by its tag, or rendered at another size."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from math import prod, sqrt
from typing import Any

from leafgui.core.arrays import Point
from leafgui.core.corrections.drawing import Brush, Erase
from leafgui.core.corrections.ignoring import IgnoredRegion
from leafgui.core.scale import Dpi
from leafgui.core.work.work import Work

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
    work = _moved(work, lambda point: frame.point_from(old, point))
    ignored = (_turned_region(each, orientation, frame.orientation) for each in work.recipe.ignored)
    return replace(work, recipe=replace(work.recipe, ignored=tuple(ignored)))


def resized(work: Work, old: tuple[int, int], new: tuple[int, int]) -> Work:
    """Work that was done on the same page at the `old` width and height."""
    if old == new:
        return work

    def place(point: Point) -> Point:
        x, y = ((at + 0.5) * to / of - 0.5 for at, of, to in zip(point, old, new, strict=True))
        return x, y

    return _moved(work, place, enlargement(old, new))


def enlargement(old: tuple[int, int], new: tuple[int, int]) -> float:
    return sqrt(prod(new) / prod(old))


def _turned_region(region: IgnoredRegion, old: int, new: int) -> IgnoredRegion:
    """Shares run from 0 to 1, as do the pixels of a picture that is two pixels square."""
    corners = (region.left, region.top), (region.right, region.bottom)
    moved = (Frame(2, 2, new).point_from(Frame(2, 2, old), corner) for corner in corners)
    xs, ys = (sorted(round(share, 5) for share in each) for each in zip(*moved, strict=True))
    return IgnoredRegion(xs[0], ys[0], xs[1], ys[1])


def _moved(work: Work, place: Callable[[Point], Point], factor: float = 1) -> Work:
    """With each point and box in its new `place`, and each length in pixels times `factor`."""

    def move(value: Any) -> Any:
        match value:
            case (int() | float(), int() | float()):
                return place((value[0], value[1]))
            case (int(x), int(y), int(width), int(height)):
                corners = place((x, y)), place((x + width - 1, y + height - 1))
                xs, ys = (sorted(map(round, each)) for each in zip(*corners, strict=True))
                return xs[0], ys[0], xs[1] - xs[0] + 1, ys[1] - ys[0] + 1
            case tuple():
                return tuple(map(move, value))
            case Dpi(dpi):
                return Dpi(dpi * factor)
            case Brush(points, radius_px) | Erase(points, radius_px):
                return type(value)(move(points), radius_px * factor)
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{f.name: move(getattr(value, f.name)) for f in fields(value)})
        return value

    moved: Work = move(work)
    return moved
