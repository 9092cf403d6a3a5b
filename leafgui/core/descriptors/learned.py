"""The descriptors whose distance is learned from the references."""

from leafgui.core.appearance.network import Network
from leafgui.core.appearance.portrait import LeafPortrait
from leafgui.core.arrays import Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors import euclidean
from leafgui.core.descriptors.descriptor import Descriptor, Invariance, Metric
from leafgui.core.descriptors.distance import ANY_POSE
from leafgui.core.descriptors.multiscale import multiscale
from leafgui.core.models import APPEARANCE_MODEL
from leafgui.core.parameters import Number


def _appearance(cutout: Cutout, network: Network) -> Vector:
    return network.embed_leaf(LeafPortrait.of(cutout))


def _outline(cutout: Cutout) -> Vector:
    return multiscale(cutout.outline)


_SIZE_WEIGHT = Number(
    "size_weight", "Size weight", 1.0, 0, 5, 0.1, help="Counts only where both sides have a scale."
)

APPEARANCE = Descriptor(
    key="appearance",
    version=2,
    title="Appearance",
    summary="Colour, veins and texture, as a neural network sees them. Needs a download.",
    function=_appearance,
    invariances=Invariance(0),
    metric=Metric(euclidean.distances, euclidean.mean),
    learned=True,
    needs_colour=True,
    model=APPEARANCE_MODEL,
)

COMBINED = Descriptor(
    key="combined",
    version=2,
    title="Combined",
    summary="The outline at every scale, with real size and appearance where they are known.",
    function=_outline,
    invariances=ANY_POSE,
    metric=Metric(euclidean.distances, euclidean.mean, (_SIZE_WEIGHT,)),
    learned=True,
    calibrated=True,
    joined_by=APPEARANCE,
)
