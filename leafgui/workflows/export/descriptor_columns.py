"""The columns that say which descriptor was used, and hold its values."""

import json

from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.workflows.pages.records import Record


def descriptor_columns(descriptor: Descriptor) -> Record:
    return {
        "descriptor": descriptor.key,
        "descriptor_version": descriptor.version,
        "descriptor_settings": json.dumps(descriptor.settings),
    }


def value_columns(descriptor: Descriptor, cutout: Cutout) -> Record:
    """By way of text, so that a float32 keeps only the digits that it has."""
    values = descriptor.describe(cutout).astype(str)
    return {f"value_{number}": float(value) for number, value in enumerate(values, 1)}
