"""The published sets of leaves: where they are, whom to credit and how they are laid out."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePath

from leafgui.storage.images.sources import PictureFile
from leafgui.storage.species.tables import look_up


@dataclass(frozen=True)
class OpenCollection:
    """`landmark` is one of its pictures, as "folder of leaves/species/file"."""

    key: str
    title: str
    summary: str
    address: str
    credit: str
    landmark: str


OPEN_COLLECTIONS = (
    OpenCollection(
        key="kew",
        title="Kew",
        summary="1,600 silhouettes of 100 species",
        address="https://archive.ics.uci.edu/static/public/241/"
        "one+hundred+plant+species+leaves+data+set.zip",
        credit="Kew leaves: Cope, Beghin, Remagnino and Barman; Mallah, Cope and Orwell 2013;"
        " doi:10.24432/C5RG76. Reported to be under CC BY 4.0.",
        landmark="data/Acer_Campestre/Acer_Campestre_01.ab.jpg",
    ),
    OpenCollection(
        key="porto",
        title="Porto",
        summary="443 photos of 40 species",
        address="https://archive.ics.uci.edu/static/public/288/leaf.zip",
        credit="Porto leaves: Silva, Marçal and Almeida da Silva 2013; doi:10.24432/C53C78."
        " Reported to be under CC BY 4.0; one source adds “research and education only”.",
        landmark="RGB/1. Quercus suber/iPAD2_C01_EX01.JPG",
    ),
)


@dataclass(frozen=True)
class Recognised:
    """An open collection's pictures of leaves, each with its corrected name."""

    collection: OpenCollection
    names: dict[PictureFile, str]


def recognise(files: Collection[PictureFile]) -> Recognised | None:
    """The open collection that these pictures are, zipped or unpacked, if they are nothing more."""
    places = {file: PurePath(str(file)) for file in files}
    for known in OPEN_COLLECTIONS:
        landmarks = (place for place in places.values() if _is(place, known.landmark))
        if (landmark := next(landmarks, None)) is None:
            continue
        leaves = landmark.parent.parent
        if all(file.member or places[file].is_relative_to(leaves.parent) for file in files):
            names = {
                file: look_up(place.parent.name).name
                for file, place in places.items()
                if place.parent.parent == leaves
            }
            return Recognised(known, names)
    return None


def _is(place: PurePath, landmark: str) -> bool:
    return "/".join(place.parts[-3:]).casefold() == landmark.casefold()
