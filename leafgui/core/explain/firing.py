"""What each unit of a keyword network does for one region."""

from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import Vector
from leafgui.core.keywords.network import KeywordNetwork


@dataclass(frozen=True, eq=False)
class Firing:
    """`inputs` (inputs,) are in standard deviations from those of the training regions.

    `hidden` (units,) runs from −1 to 1, and `scores` (classes,) add up to 1.
    """

    inputs: Vector
    hidden: Vector
    scores: Vector

    @classmethod
    def of(cls, network: KeywordNetwork, values: Vector) -> "Firing":
        # The network's own pass, with outputs that hand on each hidden unit beside a zero.
        units = len(network.hidden_biases)
        probe = replace(
            network, output_weights=np.eye(units, units + 1), output_biases=np.zeros(units + 1)
        )
        odds = probe.probabilities(values[None])[0]
        return cls(
            (values - network.centre) / network.spread,
            np.log(odds[:-1] / odds[-1]),
            network.probabilities(values[None])[0],
        )
