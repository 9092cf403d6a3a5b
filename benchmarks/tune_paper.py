"""Choose what Suk, Flusser and Novotný (2013) leave open: orders and weights.

Only Swedish and Porto are used.

Usage: python -m benchmarks.tune_paper DATA_FOLDER [DESCRIPTOR_KEY...]
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path

import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.distance import size_distances
from leafgui.core.evaluation.scores import split
from leafgui.core.geometry.outline import diameter
from leafgui.core.parameters import Value
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.workflows.evaluate.dataset import read_dataset

REPEATS = 5
SIZE_WEIGHTS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50)
POLYNOMIAL_GRID = {"order": (20, 40, 60), "phase_weight": (0.001, 0.002, 0.005, 0.01)}
GRIDS: dict[str, Mapping[str, Sequence[float]]] = {
    "fourier": {"harmonics": (32, 64, 128), "phase_weight": (0.002, 0.005, 0.01, 0.02)},
    "zernike": {"order": (20, 30), "radius": (0.25, 0.3), "phase_weight": (0.01, 0.02, 0.05)},
    "legendre": POLYNOMIAL_GRID,
    "chebyshev1": POLYNOMIAL_GRID,
    "chebyshev2": POLYNOMIAL_GRID,
    "cartesian": {"points": (32, 64, 128)},
    "polar": {"points": (32, 64, 128), "phase_weight": (0.0005, 0.001, 0.002, 0.005)},
}


@dataclass(frozen=True)
class Leaves:
    species: Sequence[str]
    cutouts: Sequence[Cutout]
    _values: dict[str, Matrix] = field(default_factory=dict)

    @cached_property
    def splits(self) -> list[Array]:
        rng = np.random.default_rng(0)
        groups = [str(row) for row in range(len(self.species))]
        return [split(self.species, groups, None, rng) for _ in range(REPEATS)]

    def top1(self, distances: Matrix) -> float:
        """The nearest neighbour's success in percent, from the distance between every pair."""
        names = np.array(self.species)
        shares = [
            np.mean(names[trains][distances[~trains][:, trains].argmin(axis=1)] == names[~trains])
            for trains in self.splits
        ]
        return 100 * float(np.mean(shares))

    def shape_distances(self, descriptor: Descriptor) -> Matrix:
        key = descriptor.cache_key
        if key not in self._values:
            self._values[key] = np.array([descriptor.describe(c) for c in self.cutouts])
        return np.array([descriptor.distances(row, self._values[key]) for row in self._values[key]])

    def size_distances(self) -> Matrix:
        """Eq. 7 in pixels, which stand in for a scale where the camera never moved."""
        diameters = np.array([diameter(cutout.outline) for cutout in self.cutouts])
        return np.array([size_distances(own, diameters) for own in diameters])


def candidates(key: str) -> Iterator[Descriptor]:
    for values in product(*GRIDS[key].values()):
        yield DESCRIPTORS[key].with_settings(dict(zip(GRIDS[key], values, strict=True)))


def tune(key: str, swedish: Leaves, porto: Leaves) -> dict[str, Value]:
    """The shape settings with the best mean on both sets, then the best size weight on Porto."""
    best = max(
        candidates(key),
        key=lambda d: sum(leaves.top1(leaves.shape_distances(d)) for leaves in (swedish, porto)),
    )
    shape, size = porto.shape_distances(best), porto.size_distances()
    size_weight = max(SIZE_WEIGHTS, key=lambda weight: porto.top1(shape + weight * size))
    return best.settings | {"size_weight": size_weight}


def read(folder: Path) -> Leaves:
    samples = read_dataset(folder, lambda cutout: cutout, Recipe(), Task())
    return Leaves(*zip(*((s.species, s.value) for s in samples if s.value), strict=True))


if __name__ == "__main__":
    data, *keys = sys.argv[1:]
    sets = read(Path(data, "swedish")), read(Path(data, "porto"))
    for key in keys or GRIDS:
        print(key, tune(key, *sets), flush=True)
