"""The specimens of a collection that are possibly misnamed."""

from collections.abc import Sequence

from leafgui.core.collection.outliers import outliers
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.task import Task
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.guide import built_in_priors
from leafgui.workflows.identify.describer import Describer
from leafgui.workflows.identify.references import collection_references


def possibly_misnamed(
    collection: Collection, specimens: Sequence[Specimen], task: Task
) -> dict[int, str | None]:
    """By specimen id, the most doubtful first: the species that it is more like, if any."""
    if not specimens:
        return {}
    describer = Describer.of([COMBINED], appearance=False)
    references = collection_references(collection, specimens, describer, task)[COMBINED.key]
    found = outliers(
        references, [specimen.group for specimen in specimens], built_in_priors().outline
    )
    return {specimens[outlier.row].id: outlier.rather for outlier in found}
