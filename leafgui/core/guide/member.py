"""What a guide needs of one named leaf, or of one leaflet."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from leafgui.core.appearance.network import Network
from leafgui.core.appearance.portrait import LeafPortrait
from leafgui.core.arrays import Matrix, Points, Vector
from leafgui.core.descriptors.catalog import OUTLINE_DESCRIPTORS
from leafgui.core.descriptors.learned import APPEARANCE, COMBINED
from leafgui.core.geometry.outline import resample
from leafgui.core.guide.redrawing import with_redrawings
from leafgui.core.guide.restyling import RESTYLINGS, flat
from leafgui.core.pressed import Pressed
from leafgui.core.shape.differences import comparable

AVERAGED = tuple(descriptor for descriptor in OUTLINE_DESCRIPTORS if not descriptor.learned)
VERSIONS = (1, *(descriptor.cache_key for descriptor in (*AVERAGED, COMBINED, APPEARANCE)))
"""Members that were described under these are as good as new. The number is this module's."""

_OUTLINE_POINTS = 1024
# A restyled portrait costs another pass through the network, and some hundreds of each do.
_RESTYLED_SHARE = 0.18


@dataclass(frozen=True)
class Voucher:
    """Whose leaf it is. `plant` is empty where plants are not recorded.

    `fault` says why it is no fit example of its species, though it may still serve as a test.
    """

    species: str
    source: str
    picture: str
    plant: str = ""
    leaflet: bool = False
    fault: str = ""


@dataclass(frozen=True, eq=False)
class Member:
    """`outline` stands on its base, and `values` are by the descriptor's cache key.

    A leaf that is not in colour has the `appearance` of its silhouette. Some that are have also
    the appearance that they get by one of the `RESTYLINGS`.
    """

    origin: Voucher
    in_colour: bool
    diameter_mm: float | None
    measurements: Mapping[str, float]
    outline: Points
    values: Mapping[str, Vector]
    redrawn: Matrix
    appearance: Vector | None = None
    restyling: str = ""
    restyled: Vector | None = None

    @classmethod
    def of(
        cls, origin: Voucher, leaf: Pressed, network: Network | None, leaflets: int = 0
    ) -> "Member":
        cutout, measured = leaf.cutout, leaf.measurements
        rng = np.random.default_rng(np.frombuffer(cutout.outline.tobytes(), np.uint32))
        appearance, restyling, restyled = None, "", None
        if network:
            portrait = LeafPortrait.of(cutout)
            appearance = network.embed_leaf(portrait if cutout.in_colour else flat(portrait))
            if cutout.in_colour and rng.random() < _RESTYLED_SHARE:
                restyling = str(rng.choice(list(RESTYLINGS)))
                restyled = network.embed_leaf(RESTYLINGS[restyling](portrait, rng))
        counts = {"widest_at": measured.widest_at, "leaflets": leaflets}
        return cls(
            origin,
            cutout.in_colour,
            cutout.diameter_mm if cutout.mm_per_px else None,
            comparable(measured.fields(leaf.mm_per_px)) | counts,
            resample(cutout.standing_outline(), _OUTLINE_POINTS).astype(np.float32),
            {descriptor.cache_key: descriptor.describe(cutout) for descriptor in AVERAGED},
            with_redrawings(cutout.outline, rng),
            appearance,
            restyling,
            restyled,
        )
