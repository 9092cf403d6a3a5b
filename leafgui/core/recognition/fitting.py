"""The one way to get a ranker."""

from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.recognition.combined import Combined
from leafgui.core.recognition.discriminant import Discriminant
from leafgui.core.recognition.neighbour import NearestNeighbour
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import References
from leafgui.core.recognition.space import Prior


def fit_ranker(
    descriptor: Descriptor, references: References, prior: Prior | None = None
) -> Ranker:
    """Without a `prior`, it knows the references and nothing else, as a fair test needs."""
    if descriptor.joined_by:
        return Combined(references, float(descriptor.settings["size_weight"] or 0), prior)
    if descriptor.learned:
        return Discriminant(references)
    return NearestNeighbour(descriptor, references)
