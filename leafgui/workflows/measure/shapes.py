"""The outlines of a page's leaves as numbers. They are too many to stand in every record."""

from base64 import b64decode, b64encode
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.leaf import Leaf
from leafgui.core.morphometrics.aligned import POINTS, aligned_outline, point_names
from leafgui.core.morphometrics.elliptic import coefficient_names, elliptic_coefficients
from leafgui.workflows.pages.records import Record

_STORED = "<f4"
_DECIMALS = 6


class ShapeFields(Enum):
    FOURIER = auto()
    OUTLINE = auto()


_NAMES = {ShapeFields.FOURIER: coefficient_names(), ShapeFields.OUTLINE: point_names()}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names}


@dataclass(frozen=True, eq=False)
class LeafShapes:
    """`values` has a row for each leaf: its coefficients, and then its aligned outline."""

    values: Matrix

    @classmethod
    def of(cls, leaves: Sequence[Leaf]) -> "LeafShapes":
        values = np.empty((len(leaves), len(_KINDS)), _STORED)
        for row, leaf in zip(values, leaves, strict=True):
            outline, axis = leaf.cutout.outline, leaf.cutout.axis
            row[:] = np.append(
                elliptic_coefficients(outline, axis.tip), aligned_outline(outline, axis)
            )
        return cls(values)

    @classmethod
    def unpacked(cls, text: str) -> "LeafShapes":
        return cls(np.frombuffer(b64decode(text), _STORED).reshape(-1, len(_KINDS)))

    def packed(self) -> str:
        return b64encode(self.values.tobytes()).decode()

    def outline(self, place: int) -> Array:
        return self.values[place, -2 * POINTS :].reshape(POINTS, 2)

    def fields(self, place: int, kinds: Collection[ShapeFields]) -> Record:
        values = (self.values[place].astype(float).round(_DECIMALS) + 0.0).tolist()  # No -0.0.
        named = zip(_KINDS.items(), values, strict=True)
        return {name: value for (name, kind), value in named if kind in kinds}


NO_SHAPES = LeafShapes.of(())
