"""Names for the files made from each page, such that no picture's files replace another's."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import RGB
from leafgui.storage.images.loader import sha256
from leafgui.storage.signatures import origin_in, own_suffix
from leafgui.workflows.pages.pages import Page

K = TypeVar("K", bound=Hashable)

_GLANCE_PX = 32
_MOST_CHANGE = 24  # Grey levels by which a traced outline changes a pixel of the glance.
_NUMBERED_SHARE = 0.01


class Stems:
    """The names of the pages' files in a folder, in which one of each page's ends in `suffix`.

    `picture_in` gives the copy of its page that goes with such a file.
    """

    def __init__(
        self, pages: Iterable[Page], folder: Path, suffix: str, picture_in: Callable[[Path], RGB]
    ) -> None:
        self._sha256 = cache(sha256)
        self._picture_in = picture_in
        wanted = {
            page: Path(page.file.name).stem + (f"-page{page.number}" if page.count > 1 else "")
            for page in pages
        }
        self.of = free_stems(wanted, folder, suffix, self._made_from)

    def origin(self, page: Page) -> str:
        return f"{self._sha256(page.file)}-{page.number}"

    def _made_from(self, page: Page, path: Path, origin: str | None) -> bool:
        with suppress(LeafguiError, OSError):
            if origin:
                return origin == self.origin(page)
            return _alike(self._picture_in(path), page.load().rgb)  # Version 0.1 left no mark.
        return False


def free_stems(
    wanted: Mapping[K, str],
    folder: Path,
    suffix: str,
    made_from: Callable[[K, Path, str | None], bool],
) -> dict[K, str]:
    """The wanted stems, numbered where this run or an earlier one gave them to something else.

    They are distinct even where letter case does not count.
    """

    def is_anothers(key: K, path: Path) -> bool:
        with suppress(OSError):  # The guard speaks of files that are not Leafgui's.
            return bool(own_suffix(path)) and not made_from(key, path, origin_in(path))
        return False

    stems: dict[K, str] = {}
    taken: set[str] = set()
    in_a_row: Counter[str] = Counter()  # Numbers known to be taken, which need no second look.
    for key, base in wanted.items():
        number = in_a_row[base]
        while True:
            number += 1
            stem = f"{base}-{number}" if number > 1 else base
            if stem.casefold() in taken:
                in_a_row[base] += in_a_row[base] == number - 1
            elif not is_anothers(key, folder / (stem + suffix)):
                break
        taken.add(stem.casefold())
        stems[key] = stem
    return stems


def _alike(one: RGB, other: RGB) -> bool:
    size = _GLANCE_PX, _GLANCE_PX
    first, second = (cv2.resize(rgb, size, interpolation=cv2.INTER_AREA) for rgb in (one, other))
    return bool(np.mean(cv2.absdiff(first, second) > _MOST_CHANGE) <= _NUMBERED_SHARE)
