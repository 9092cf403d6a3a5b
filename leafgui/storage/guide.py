"""Guide files.

Version 1 held outlines alone, and its forms were all of whole leaves. In version 2 a prior may lack
its transform, which follows from the rest of it.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Array
from leafgui.core.guide.guide import Form, Guide
from leafgui.core.recognition.scenes import SceneForms
from leafgui.core.recognition.space import Prior, Priors
from leafgui.storage.archive import ArchiveFormat
from leafgui.storage.resources import resource

SUFFIX = ".leafguide"
_FORMAT = ArchiveFormat("guide", version=2, compress=False)  # Unpacking would slow every start.
_BUILT_IN = "built-in.leafguide"
_MEANS = "means/"
_PRIORS = ("outline", "appearance", "silhouette")


def write_guide(path: Path, guide: Guide) -> None:
    forms = [{k: v for k, v in vars(form).items() if k != "outline"} for form in guide.forms]
    arrays = {_MEANS + key: means for key, means in guide.means.items()}
    arrays["outlines"] = np.array([form.outline for form in guide.forms], np.float16)
    arrays["ways"] = guide.components.astype(np.float16)
    if priors := guide.priors:
        arrays["colouring"] = priors.colouring
        for name in _PRIORS:
            prior = getattr(priors, name)
            arrays |= {
                f"{name}/{key}": value.astype(np.float16) for key, value in vars(prior).items()
            }
    header = {"forms": forms, "credit": guide.credit}
    if scenes := guide.scenes:
        header["outdoors"] = scenes.species
        arrays["scenes/means"] = scenes.means
        arrays["scenes/transform"] = scenes.transform.astype(np.float16)
    _FORMAT.write(path, header, arrays)


def read_guide(path: Path) -> Guide:
    header, arrays = _FORMAT.read(path)
    try:
        return _guide(header, arrays)
    except (KeyError, TypeError, ValueError) as error:
        raise LeafguiError(f"{path} is not a Leafgui guide, or is damaged.") from error


@cache
def built_in_guide() -> Guide:
    return _guide(*_FORMAT.map(resource(_BUILT_IN)))


def built_in_checksums() -> list[int]:
    """They change whenever the built-in guide does."""
    return _FORMAT.checksums(resource(_BUILT_IN))


def built_in_priors() -> Priors:
    priors = built_in_guide().priors
    assert priors, "`leafgui guide rebuild` always learns them."
    return priors


def _guide(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Guide:
    forms = tuple(
        Form(**stored, outline=outline)
        for stored, outline in zip(header["forms"], arrays["outlines"].astype(float), strict=True)
    )
    means = {k.removeprefix(_MEANS): v for k, v in arrays.items() if k.startswith(_MEANS)}
    priors = _priors(arrays) if "colouring" in arrays else None
    scenes = _scenes(header["outdoors"], arrays) if "outdoors" in header else None
    return Guide(forms, means, arrays["ways"], header["credit"], priors, scenes)


def _scenes(species: list[str], arrays: Mapping[str, Array]) -> SceneForms:
    return SceneForms(tuple(species), arrays["scenes/means"], arrays["scenes/transform"])


def _priors(arrays: Mapping[str, Array]) -> Priors:
    return Priors(colouring=arrays["colouring"], **{name: _prior(arrays, name) for name in _PRIORS})


def _prior(arrays: Mapping[str, Array], name: str) -> Prior:
    whitening, means = arrays[f"{name}/whitening"], arrays[f"{name}/means"]
    if (transform := arrays.get(f"{name}/transform")) is None:
        return Prior.of(whitening, means)
    return Prior(whitening, means, transform)
