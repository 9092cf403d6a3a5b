"""Telling a strange region by its appearance, which needs fewer examples than shape does."""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector

# To the appearance model, things of one kind are seldom less alike than this cosine.
_USUAL_FLOOR = 0.4
# A varied class, such as "other", has its floor at this share of its oddest example's cosine.
_BELOW_THE_ODDEST = 0.8


@dataclass(frozen=True, eq=False)
class Resemblance:
    """Each class's mean `directions` (classes, inputs), and the least cosine that is like it."""

    directions: Matrix
    floors: Vector

    def knows(self, rows: Matrix) -> Array:
        """For embeddings (rows, inputs), whether each row resembles any class."""
        return np.asarray((_unit(rows) @ self.directions.T >= self.floors).any(axis=1))


def learn_resemblance(rows: Matrix, classes: Array) -> Resemblance:
    """From embeddings (rows, inputs), whose `classes` (rows,) are numbered from 0."""
    directions, floors = [], []
    for number in np.unique(classes):
        members = _unit(rows[classes == number])
        total = members.sum(axis=0)
        oddest = (members * _unit(total - members)).sum(axis=1).min() if len(members) > 1 else 1
        directions.append(total)
        floors.append(min(_USUAL_FLOOR, _BELOW_THE_ODDEST * oddest))
    return Resemblance(_unit(np.array(directions)), np.array(floors))


def _unit(rows: Matrix) -> Matrix:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))
