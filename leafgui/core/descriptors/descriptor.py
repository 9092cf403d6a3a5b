"""The record that defines a descriptor."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import partial
from typing import Any

import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.models import Model
from leafgui.core.parameters import Parameter, Value, values_of, with_values


class Invariance(Flag):
    """Changes to a leaf that must not change its distance to others."""

    SHIFT = auto()
    ROTATION = auto()
    SCALE = auto()
    STARTING_POINT = auto()
    MIRROR = auto()


@dataclass(frozen=True)
class Metric:
    """A fixed distance between descriptor values.

    `distances(query, references, **settings)` gives one distance for each row of references,
    and `mean(rows, **settings)` the values that stand for a whole species. Both are passed
    every setting of the descriptor.
    """

    distances: Callable[..., Vector]
    mean: Callable[..., Vector]
    weights: tuple[Parameter, ...] = ()


@dataclass(frozen=True)
class Descriptor:
    """A way to turn a leaf into numbers: `function(cutout, **orders)`.

    Raise `version` whenever the numbers change, so that cached ones are made again.
    A `learned` one is ranked by a distance fitted to the references; `metric` is its plain one.
    Guides hold how the values of a `calibrated` one vary, so its answers have probabilities.

    One that needs a `model` must be handed its network, which `function` gets as `network`.
    One that may use a model names the descriptor that it is `joined_by` where that can be had.
    """

    key: str
    version: int
    title: str
    summary: str
    function: Callable[..., Vector]
    invariances: Invariance
    metric: Metric
    orders: tuple[Parameter, ...] = ()
    learned: bool = False
    calibrated: bool = False
    needs_colour: bool = False
    model: Model[Any] | None = None
    joined_by: "Descriptor | None" = None

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.orders + self.metric.weights

    @property
    def settings(self) -> dict[str, Value]:
        return values_of(self.parameters)

    @property
    def cache_key(self) -> str:
        """Equal for two descriptors only if they give the same numbers."""
        return "-".join([self.key, f"v{self.version}", *(str(p.value) for p in self.orders)])

    def with_settings(self, values: Mapping[str, Value]) -> "Descriptor":
        metric = replace(self.metric, weights=with_values(self.metric.weights, values))
        return replace(self, orders=with_values(self.orders, values), metric=metric)

    def with_network(self, network: object) -> "Descriptor":
        return replace(self, function=partial(self.function, network=network))

    def describe(self, cutout: Cutout) -> Vector:
        return self.function(cutout, **values_of(self.orders)).astype(np.float32)

    def distances(self, query: Vector, references: Matrix) -> Vector:
        return self.metric.distances(query, references, **self.settings)

    def mean(self, rows: Matrix) -> Vector:
        return self.metric.mean(rows, **self.settings).astype(np.float32)
