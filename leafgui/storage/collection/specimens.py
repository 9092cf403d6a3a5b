"""The values that a collection's catalogue holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from leafgui.core.arrays import Box

DETAILS = ("plant", "collector", "date", "place", "notes")
EDITABLE = ("species", *DETAILS)

Changes: TypeAlias = Mapping[int, Mapping[str, str]]
"""By specimen id, the new text of some `EDITABLE` fields."""


@dataclass(frozen=True)
class Origin:
    """The page that leaves came from: its file's hash, that of its pixels, and its EXIF facts."""

    source: str
    sha256: str
    page: int
    pixels: str | None = None
    orientation: int = 1
    taken: str | None = None
    rendering: str | None = None  # as in the catalogue


@dataclass(frozen=True, slots=True)
class Specimen:
    """A named leaf. `key` names its files and its cached values, and is never used twice.

    `group` is its plant if one is recorded, or else its page.
    """

    id: int
    key: str
    species: str
    group: str
    source: str
    page: int
    mm_per_px: float | None
    diameter_mm: float | None
    plant: str = ""
    collector: str = ""
    date: str = ""
    place: str = ""
    notes: str = ""


@dataclass(frozen=True)
class Provenance:
    """How a specimen was made. `recipe` is as `recipe_record` gives it; `added` is ISO 8601.

    `occurrence` identifies it in every collection. `taken` is its page's EXIF date: empty if there
    is none, and None if it was never looked for.
    """

    sha256: str
    bbox: Box
    recipe: dict[str, Any]
    added: str
    occurrence: str
    taken: str | None


@dataclass(frozen=True)
class Determination:
    """A name, and when it was given, in ISO 8601."""

    species: str
    given: str
