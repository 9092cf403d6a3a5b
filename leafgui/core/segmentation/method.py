"""The record that defines a segmentation method, and what a method returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from leafgui.core.arrays import Array
from leafgui.core.geometry.region import Region
from leafgui.core.models import Model
from leafgui.core.parameters import Parameter

# Why the automatic method leaves an object out.
RULER = "ruler"
COLOUR_CARD = "colour card"
LABEL = "label"
SCALE_MARK = "scale mark"
PAGE_EDGE = "page edge"
SHADOW = "shadow"
SPECK = "speck"
OTHER = "other"

MAY_BE_NO_LEAF = "may not be a leaf"


@dataclass(frozen=True, eq=False)
class Reject:
    """An object that is not taken for a leaf, and why, in a few words for the user.

    One that `may_be_leaf` was a near thing, and flags its page.
    """

    region: Region
    reason: str
    may_be_leaf: bool = False


@dataclass(frozen=True, eq=False)
class Histogram:
    """The 256 grey-level counts, and the level at which they were parted."""

    counts: Array
    level: int


@dataclass(frozen=True, eq=False)
class Segmentation:
    """Leaves and rejects in the picture's pixels; `labels` numbers a reduced copy's regions.

    `plain` is False where the background is soil, foliage or the like, and the leaves a guess.
    `doubts` holds, by region, the flags that its leaf carries. A leaf that is corrected loses them.
    `parents` holds, by region, the compound leaf or shoot that it was split from.
    `heaps` are the objects that were taken for several leaves that touch, and parted.
    """

    leaves: tuple[Region, ...]
    rejects: tuple[Reject, ...] = ()
    histogram: Histogram | None = None
    labels: Array | None = None
    plain: bool = True
    untraced: "Segmentation | None" = None
    """If the tracer outlined its one leaf unasked, what was found without it."""
    doubts: Mapping[Region, tuple[str, ...]] = field(default_factory=dict)
    parents: Mapping[Region, Region] = field(default_factory=dict)
    heaps: tuple[Region, ...] = ()


@dataclass(frozen=True)
class Method:
    """A way to part a picture: `function(picture, **parameters)`, plus `seeds` if it takes them.

    One that names a `model` is also handed `network`, a function that loads it. That gives None
    where the model is not installed, unless the method `needs_model`, which is then an error.
    """

    key: str
    version: int
    title: str
    summary: str
    function: Callable[..., Segmentation]
    parameters: tuple[Parameter, ...] = ()
    takes_seeds: bool = False
    model: Model[Any] | None = None
    needs_model: bool = False
