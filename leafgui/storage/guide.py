"""Guide files."""

from functools import cache
from pathlib import Path

import numpy as np

from leafgui.core.guide.guide import Form, Guide
from leafgui.core.guide.variation import Variation
from leafgui.storage.archive import ArchiveFormat
from leafgui.storage.resources import resource

SUFFIX = ".leafguide"
_FORMAT = ArchiveFormat("guide", version=1, compress=False)  # Unpacking would slow every start.
_MEANS = "means/"


def write_guide(path: Path, guide: Guide) -> None:
    forms = [{k: v for k, v in vars(form).items() if k != "outline"} for form in guide.forms]
    arrays = {_MEANS + key: means for key, means in guide.means.items()}
    arrays["outlines"] = np.array([form.outline for form in guide.forms], np.float32)
    if guide.variation:
        arrays["whitening"] = guide.variation.whitening
        arrays["ways"] = guide.variation.components.astype(np.float16)
    _FORMAT.write(path, {"forms": forms, "credit": guide.credit}, arrays)


def read_guide(path: Path) -> Guide:
    header, arrays = _FORMAT.read(path)
    forms = tuple(
        Form(**fields, outline=outline.astype(float))
        for fields, outline in zip(header["forms"], arrays["outlines"], strict=True)
    )
    means = {k.removeprefix(_MEANS): v for k, v in arrays.items() if k.startswith(_MEANS)}
    variation = Variation(arrays["whitening"], arrays["ways"]) if "ways" in arrays else None
    return Guide(forms, means, header["credit"], variation)


@cache
def built_in_guide() -> Guide:
    return read_guide(resource("built-in.leafguide"))
