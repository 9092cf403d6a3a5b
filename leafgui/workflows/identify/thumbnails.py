"""The small picture that stands for a specimen, or for a form of a guide."""

from collections.abc import Iterable
from statistics import median

import numpy as np

from leafgui.core.arrays import RGB
from leafgui.core.guide.guide import Form
from leafgui.core.pressed import Pressed
from leafgui.core.shape.standing import compound_leaf, silhouette, standing_picture
from leafgui.core.species import genus_of
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.identify import Reference

FEWEST_LEAFLETS = 3
"""A lower median means that a form's leaflets mostly overlapped, and could not be counted."""

_MOST_LEAFLETS = 17  # More would be too small to see.
# The whole leaf's length over its width. Above this, a hickory is as broad as a buckeye.
_LONGEST_PALMATE = 0.78
_PALMATE_GENERA = {"Aesculus", "Parthenocissus", "Vitex"}
_ROUND = np.linspace(0, 2 * np.pi, 64, endpoint=False)
_PLAIN_LEAFLET = np.column_stack([np.cos(_ROUND), 4 * np.sin(_ROUND)])


def thumbnail(
    leaf: Pressed | Form | Reference, longest_px: int, others: Iterable[Form | Reference] = ()
) -> RGB:
    """A leaf or a form, standing on its base.

    The mean outline of a compound leaf is a smear. If `others` has a leaflet of the same species,
    a diagram is drawn from that instead; if its leaflets were never seen apart, from a plain one.
    """
    shown = leaf_or_form(leaf) if isinstance(leaf, Reference) else leaf
    if isinstance(shown, Pressed):
        return standing_picture(shown, longest_px)
    members = (each.member if isinstance(each, Reference) else each for each in others)
    kin = [each for each in members if isinstance(each, Form) and each.species == shown.species]
    leaflets = [form for form in kin if form.leaflet]
    lobed = shown.measurements.get("lobes", 0) >= FEWEST_LEAFLETS
    if shown.leaflet or not (leaflets or (lobed and look_up(shown.species).compound)):
        return silhouette([shown.outline], longest_px)
    best = max(leaflets, key=lambda form: (form.source == shown.source, form.count), default=None)
    leaflet = best.outline if best else _PLAIN_LEAFLET
    counted = max([shown, *kin], key=lambda form: form.measurements.get("leaflets", 0)).measurements
    count = counted.get("leaflets", 0)
    if count < FEWEST_LEAFLETS:  # Leaflets that overlap were counted as lobes.
        count = median(f.measurements.get("lobes", 0) for f in [shown, *kin] if not f.leaflet)
    # Most compound leaves end in a single leaflet, and an even count is one that was missed.
    count = min(max(round(count), FEWEST_LEAFLETS) | 1, _MOST_LEAFLETS)
    broad = counted.get("aspect_ratio", 1) < _LONGEST_PALMATE
    palmate = broad or count == FEWEST_LEAFLETS or genus_of(shown.species) in _PALMATE_GENERA
    return silhouette(compound_leaf(leaflet, count, palmate), longest_px)


def leaf_or_form(reference: Reference) -> Pressed | Form:
    if isinstance(reference.member, Form):
        return reference.member
    assert reference.collection
    return reference.collection.pressed(reference.member)
