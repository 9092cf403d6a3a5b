"""Why a species matches a leaf, and where it does not."""

from dataclasses import dataclass

from leafgui.core.arrays import Points
from leafgui.core.geometry.alignment import align
from leafgui.core.leaf import Leaf
from leafgui.core.recognition.verdict import Match
from leafgui.core.shape.differences import Difference, differences
from leafgui.core.species import Species
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.identify import Identifier, Reference

_NEAREST = 4


@dataclass(frozen=True, eq=False)
class Reasons:
    """`aligned` is the nearest reference's outline, laid on the blade in the picture's pixels."""

    species: Species
    aligned: Points
    nearest: tuple[Reference, ...]
    differences: tuple[Difference, ...]


def reasons_for(leaf: Leaf, match: Match, identifier: Identifier) -> Reasons:
    reference = identifier.references[match.row]
    mine = leaf.measurements.fields(leaf.pressed.mm_per_px)
    return Reasons(
        look_up(match.species),
        align(reference.cutout().outline, leaf.blade.outline),
        tuple(identifier.nearest(leaf.cutout, match.species, _NEAREST)),
        tuple(differences(mine, reference.measurements())),
    )
