"""Finding the specimens that a row of a table is about."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from leafgui.core.errors import LeafguiError
from leafgui.storage.collection import Collection, Specimen
from leafgui.storage.sources import PICTURE_SUFFIXES

_WHOLE_NUMBER = re.compile(r"(\d{1,18})(?:[.,]0+)?")
_LEAST_OVERLAP = 0.5


class Matcher:
    def __init__(self, collection: Collection) -> None:
        specimens = collection.specimens()
        self._by_id = {specimen.id: specimen for specimen in specimens}
        self._records = dict(zip(self._by_id, collection.records(specimens), strict=True))
        self._last_id = max([0, *self._by_id, *collection.deleted()])
        self._by_ending: dict[tuple[str, ...], list[Specimen]] = defaultdict(list)
        for specimen in specimens:
            *folders, name = _parts(specimen.source)
            for spelling in {name, _without_suffix(name), name.partition(".")[0]}:
                for start in range(len(folders) + 1):
                    self._by_ending[*folders[start:], spelling].append(specimen)

    def find(self, cells: Mapping[str, str]) -> list[Specimen]:
        """From the row's id, file, page, leaf and box. An ambiguous row is refused."""
        number, file = _whole_number(cells["id"]), cells["file"]
        # An id that this collection never gave out is a label of the user's own.
        if number is not None and (number <= self._last_id or not file):
            return self._numbered(number, file)
        file = file or cells["id"]
        found = _on_page(self._of_one_picture(file), cells["page"])
        box = [side for key in "xywh" if (side := _whole_number(cells[key])) is not None]
        if len(box) == len("xywh"):
            return [s for s in found if _overlap(self._records[s.id].bbox, box) >= _LEAST_OVERLAP]
        if cells["leaf"] and len(found) > 1:
            raise LeafguiError(
                f"leaf {cells['leaf']} may be any of {len(found)} specimens from “{file}”."
                " Give the specimen’s id."
            )
        return found

    def _numbered(self, number: int, file: str) -> list[Specimen]:
        if (specimen := self._by_id.get(number)) is None:
            return []
        if file and specimen not in self._named(file):
            raise LeafguiError(
                f"specimen {number} is from {specimen.source}, not “{file}”. Correct the row, or"
                " remove the id column if it does not hold this collection’s ids."
            )
        return [specimen]

    def _named(self, file: str) -> list[Specimen]:
        """Those whose path ends most like this one. Pictures move, so its start may differ."""
        *folders, name = _parts(file)
        keys = (
            (*folders[start:], spelling)
            for spelling in (name, _without_suffix(name))
            for start in range(len(folders) + 1)
        )
        return next(filter(None, map(self._by_ending.get, keys)), [])

    def _of_one_picture(self, file: str) -> list[Specimen]:
        found = self._named(file)
        pictures = {self._records[specimen.id].sha256: specimen.source for specimen in found}
        if len(pictures) > 1:
            one, other, *_ = pictures.values()
            raise LeafguiError(
                f"“{file}” fits {len(pictures)} pictures, such as {one} and {other}."
                " Give its folder and extension, or the specimen’s id."
            )
        return found


def _on_page(specimens: list[Specimen], page: str) -> list[Specimen]:
    if not page:
        return specimens
    if (number := _whole_number(page)) is None:
        raise LeafguiError(f"the page “{page}” is not a whole number. Give one page a row.")
    return [specimen for specimen in specimens if specimen.page == number]


def _overlap(a: Sequence[int], b: Sequence[int]) -> float:
    """Intersection over union of two boxes given as x, y, width and height."""
    width, height = (min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]) for i in (0, 1))
    shared = max(width, 0) * max(height, 0)
    return shared / (a[2] * a[3] + b[2] * b[3] - shared)


def _whole_number(text: str) -> int | None:
    found = _WHOLE_NUMBER.fullmatch(text)
    return int(found[1]) if found else None


def _parts(path: str) -> list[str]:
    return re.split(r"[/\\]+", unicodedata.normalize("NFC", path).casefold())


def _without_suffix(name: str) -> str:
    path = PurePosixPath(name)
    return path.stem if path.suffix in PICTURE_SUFFIXES else name
