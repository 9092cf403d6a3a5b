"""From a leaf to the values that a ranker compares, with the models that this takes."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from leafgui.core.arrays import Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.recognition.references import Query
from leafgui.storage.models import installed_network, required_network

Described: TypeAlias = Mapping[str, Query]
"""A leaf under each descriptor's key."""


@dataclass(frozen=True)
class Describer:
    """Descriptors that are ready to use and, under their keys, the `partners` that join them."""

    descriptors: Sequence[Descriptor]
    partners: Mapping[str, Descriptor] = field(default_factory=dict)

    @classmethod
    def of(cls, descriptors: Sequence[Descriptor], appearance: bool = True) -> "Describer":
        """A model that a descriptor may use joins it if installed, unless `appearance` is off."""
        partners = {}
        for each in descriptors if appearance else ():
            partner = each.joined_by
            if partner and partner.model and (network := installed_network(partner.model)):
                partners[each.key] = partner.with_network(network)
        return cls([ready(each) for each in descriptors], partners)

    @property
    def uses_model(self) -> bool:
        return bool(self.partners) or any(each.model for each in self.descriptors)

    def describe(self, cutout: Cutout) -> Described:
        values = self.values(cutout)
        joined = {key: values[each.cache_key] for key, each in self._partners_for(cutout).items()}
        return {
            each.key: Query(values[each.cache_key], cutout.diameter_mm, joined.get(each.key))
            for each in self.descriptors
        }

    def values(self, cutout: Cutout, known: Container[str] = ()) -> dict[str, Vector]:
        """By cache key, all that are not `known`. Each is worked out once, whoever needs it."""
        wanted = *self.descriptors, *self._partners_for(cutout).values()
        lacking = {each.cache_key: each for each in wanted if each.cache_key not in known}
        return {cache_key: each.describe(cutout) for cache_key, each in lacking.items()}

    def _partners_for(self, cutout: Cutout) -> Mapping[str, Descriptor]:
        return self.partners if self.partners and cutout.in_colour else {}


def ready(descriptor: Descriptor) -> Descriptor:
    """The descriptor, handed the network that it needs, if any."""
    if descriptor.model:
        return descriptor.with_network(required_network(descriptor.model))
    return descriptor
