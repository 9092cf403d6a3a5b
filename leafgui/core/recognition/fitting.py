"""The one way to get a ranker."""

from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.recognition.by_appearance import ByAppearance
from leafgui.core.recognition.combined import Combined
from leafgui.core.recognition.neighbour import NearestNeighbour
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import References
from leafgui.core.recognition.space import Priors


def fit_ranker(
    descriptor: Descriptor, references: References, priors: Priors | None = None
) -> Ranker:
    """Without `priors`, it knows the references and nothing else, as a fair test needs."""
    if descriptor.joined_by:
        return Combined(references, float(descriptor.settings["size_weight"] or 0), priors)
    if descriptor.learned:
        return ByAppearance(references, priors)
    return NearestNeighbour(descriptor, references)
