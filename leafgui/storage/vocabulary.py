"""Vocabulary files."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Array
from leafgui.core.keywords.familiarity import Familiarity
from leafgui.core.keywords.features import FEATURES, REGION_COMBINED
from leafgui.core.keywords.network import KeywordNetwork
from leafgui.core.keywords.regions import FINDERS
from leafgui.core.keywords.resemblance import Resemblance
from leafgui.core.keywords.vocabulary import Vocabulary
from leafgui.storage.archive import ArchiveFormat

SUFFIX = ".leafvocab"
_FORMAT = ArchiveFormat("vocabulary", version=3)
_LAYERS = [field.name for field in fields(KeywordNetwork)]


def write_vocabulary(path: Path, vocabulary: Vocabulary) -> None:
    header = {
        "title": vocabulary.title,
        "credit": vocabulary.credit,
        "method": vocabulary.method,
        "ignores_fringes": vocabulary.ignores_fringes,
        "classes": vocabulary.classes,
        "descriptors": {each.key: each.settings for each in vocabulary.descriptors},
        "versions": {each.key: each.version for each in (REGION_COMBINED, *vocabulary.descriptors)},
        "networks": list(vocabulary.networks),
    }
    familiarity = vocabulary.familiarity
    arrays = {
        "spread": familiarity.spread,
        "means": familiarity.means,
        "ways": familiarity.components,
        "limits": familiarity.limits,
    }
    if resemblance := vocabulary.resemblance:
        arrays |= {"directions": resemblance.directions, "floors": resemblance.floors}
    for key, network in vocabulary.networks.items():
        arrays |= {f"{key}/{layer}": getattr(network, layer) for layer in _LAYERS}
    _FORMAT.write(path, header, arrays)


def read_vocabulary(path: Path) -> Vocabulary:
    header, arrays = _FORMAT.read(path)
    try:
        if any(FEATURES[key].version != version for key, version in header["versions"].items()):
            raise LeafguiError(f"{path} was trained by another version of Leafgui. Train it again.")
        return _checked(_vocabulary(header, arrays))
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise LeafguiError(f"{path} is not a Leafgui vocabulary, or is damaged.") from error


def _vocabulary(header: dict[str, Any], arrays: dict[str, Array]) -> Vocabulary:
    return Vocabulary(
        str(header["title"]),
        FINDERS[FINDERS.index(header["method"])],
        tuple(tuple(map(str, words)) for words in header["classes"]),
        tuple(FEATURES[key].with_settings(values) for key, values in header["descriptors"].items()),
        {
            key: KeywordNetwork(*(arrays[f"{key}/{layer}"] for layer in _LAYERS))
            for key in header["networks"]
        },
        Familiarity(arrays["spread"], arrays["means"], arrays["ways"], arrays["limits"]),
        Resemblance(arrays["directions"], arrays["floors"]) if "floors" in arrays else None,
        str(header["credit"]),
        header["version"] > 1 and bool(header["ignores_fringes"]),
    )


def _checked(vocabulary: Vocabulary) -> Vocabulary:
    """Run every part once, so that parts that do not fit fail here and not on a picture."""
    vocabulary.familiarity.knows(vocabulary.familiarity.spread[None])
    if resemblance := vocabulary.resemblance:
        resemblance.knows(resemblance.directions)
    keys = {descriptor.key for descriptor in vocabulary.descriptors}
    if not keys or keys - vocabulary.networks.keys():
        raise ValueError("a network is missing")
    for network in vocabulary.networks.values():
        answer = network.probabilities(network.centre[None])
        if answer.shape != (1, len(vocabulary.classes)) or not np.isfinite(answer).all():
            raise ValueError("a network does not fit the classes")
    return vocabulary
