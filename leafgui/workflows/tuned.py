"""Using the weights that were tuned for a collection."""

from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.storage.collection import Collection
from leafgui.storage.weights import read_weights


def tuned_for(collection: Collection, descriptor: Descriptor) -> Descriptor:
    """The descriptor with the collection's weights in place of those that the user left alone."""
    tuned = read_weights(collection).get(descriptor.cache_key, {})
    pairs = zip(descriptor.metric.weights, DESCRIPTORS[descriptor.key].metric.weights, strict=True)
    # Setting a weight makes a new object, so one set to its usual value still counts as set.
    left_alone = {weight.key for weight, usual in pairs if weight is usual}
    return descriptor.with_settings({key: tuned[key] for key in left_alone & tuned.keys()})
