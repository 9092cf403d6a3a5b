"""Finding the specimens that a row of a table is about."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from leafgui import LeafguiError
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.images.sources import PICTURE_SUFFIXES, PictureFile

_WHOLE_NUMBER = re.compile(r"(\d{1,18})(?:[.,]0+)?")
_LEAST_OVERLAP = 0.5


class Matcher:
    """`folder` is the table's own, from which its paths may start."""

    def __init__(self, collection: Collection, folder: Path) -> None:
        specimens = collection.specimens()
        self.species = {specimen.species for specimen in specimens}
        self._folder = folder
        self._by_id = {specimen.id: specimen for specimen in specimens}
        self._records = dict(zip(self._by_id, collection.records(specimens), strict=True))
        self._by_occurrence = {self._records[s.id].occurrence: s for s in specimens}
        self._last_id = collection.last_id()
        self._paths: dict[str, str] = {}
        self._by_hash: dict[str, list[Specimen]] = defaultdict(list)
        self._by_ending: dict[tuple[str, ...], list[Specimen]] = defaultdict(list)
        for specimen in specimens:
            self._by_hash[self._records[specimen.id].sha256].append(specimen)
            *folders, name = _parts(specimen.source)
            for spelling in {name, _without_suffix(name), name.partition(".")[0]}:
                for start in range(len(folders) + 1):
                    self._by_ending[*folders[start:], spelling].append(specimen)

    def find(self, cells: Mapping[str, str]) -> list[Specimen]:
        """From the row's id, file, page, leaf and box. An ambiguous row is refused."""
        if specimen := self._by_occurrence.get(cells["occurrence"]):
            return [specimen]
        number, file = _whole_number(cells["id"]), cells["file"]
        # An id that this collection never gave out is a label of the user's own.
        if number is not None and (number <= self._last_id or not file):
            return self._numbered(number, file, cells["sha256"])
        file = file or cells["id"]
        found = _on_page(self._of_one_picture(file, cells["sha256"]), cells["page"])
        box = [side for key in "xywh" if (side := _whole_number(cells[key])) is not None]
        if len(box) == len("xywh"):
            return [s for s in found if _overlap(self._records[s.id].bbox, box) >= _LEAST_OVERLAP]
        if cells["leaf"] and len(found) > 1:
            raise LeafguiError(
                f"leaf {cells['leaf']} may be any of {len(found)} specimens from “{file}”."
                " Give the specimen’s id."
            )
        return found

    def why_not(self, cells: Mapping[str, str]) -> str:
        """For a row that fits no specimen."""
        if not (cells["id"] or cells["file"]):
            return "it gives no id or file."
        shown = (key for key in cells if cells[key] and key not in ("occurrence", "sha256"))
        wanted = ", ".join(f"{key} “{cells[key]}”" for key in shown)
        alike = self._alike(cells["file"])
        if alike and not self._named(cells["file"], cells["sha256"]):
            return (
                f"no specimen has {wanted}. If it means {alike[0].source}, give only as much of"
                " the path as the two share."
            )
        return f"no specimen has {wanted}."

    def _numbered(self, number: int, file: str, sha256: str) -> list[Specimen]:
        if (specimen := self._by_id.get(number)) is None:
            return []
        if file and specimen not in self._named(file, sha256):
            raise LeafguiError(
                f"specimen {number} is from {specimen.source}, not “{file}”. Correct the row, or"
                " remove the id column if it does not hold this collection’s ids."
            )
        return [specimen]

    def _named(self, file: str, sha256: str) -> list[Specimen]:
        """Those from this file. Where the paths differ, only the file's hash can vouch for it."""
        alike = self._alike(file)
        if found := [s for s in alike if _ends_alike(_folders(file), _folders(s.source))]:
            return [s for s in found if self._records[s.id].sha256 == sha256] or found
        if alike and (sha256 := sha256 or self._hash_of(file)):
            return self._by_hash.get(sha256, [])
        return [specimen for specimen in alike if _is_on_another_disk(file, specimen.source)]

    def _hash_of(self, file: str) -> str:
        for path in (self._folder / file, Path(file)):
            with suppress(OSError, ValueError):
                if path.is_file():
                    return PictureFile(path).sha256()
        return ""

    def _alike(self, file: str) -> list[Specimen]:
        """Those whose path ends most like this one."""
        *folders, name = _parts(file)
        keys = (
            (*folders[start:], spelling)
            for spelling in (name, _without_suffix(name))
            for start in range(len(folders) + 1)
        )
        return next(filter(None, map(self._by_ending.get, keys)), [])

    def _of_one_picture(self, file: str, sha256: str) -> list[Specimen]:
        found = self._named(file, sha256)
        pictures = {self._records[specimen.id].sha256: specimen.source for specimen in found}
        if len(pictures) > 1:
            one, other, *_ = pictures.values()
            raise LeafguiError(
                f"“{file}” fits {len(pictures)} pictures, such as {one} and {other}."
                " Give its folder and extension, or the specimen’s id."
            )
        for picture, source in pictures.items():
            earlier = self._paths.setdefault(picture, file)
            if picture != sha256 and not _ends_alike(_folders(earlier), _folders(file)):
                raise LeafguiError(
                    f"“{file}” and “{earlier}” both fit {source}. Keep one, or give the"
                    " specimen’s id."
                )
        return found


def _ends_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    return all(a == b for a, b in zip(reversed(one), reversed(other), strict=False))


def _is_on_another_disk(file: str, source: str) -> bool:
    """Whether two whole paths start apart but end in the same folder, as after a move."""
    ours, theirs = _folders(file), _folders(source)
    return bool(PureWindowsPath(file).root) and ours[0] != theirs[0] and ours[-1] == theirs[-1]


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
    *folders, name = re.split(r"[/\\]+", unicodedata.normalize("NFC", path).casefold())
    return [*(folder for folder in folders if folder not in ("", ".", "..")), name]


def _folders(path: str) -> list[str]:
    return _parts(path)[:-1]


def _without_suffix(name: str) -> str:
    path = PurePosixPath(name)
    return path.stem if path.suffix in PICTURE_SUFFIXES else name
