"""Paths fit to hand on: relative to what was opened, and with no user's name in them."""

import os
import re
from collections.abc import Hashable, Iterable, Mapping
from itertools import takewhile
from pathlib import Path, PureWindowsPath
from typing import TypeAlias, TypeVar

from leafgui.storage.files import user_folder
from leafgui.storage.images.sources import PictureFile

K = TypeVar("K", bound=Hashable)
_Parts: TypeAlias = tuple[str, ...]

# A collection may have come from another computer, whose user is not this one's.
_HOME = re.compile(r"([A-Za-z]:)?/(home|Users|media|run/media)/[^/]+(?=/|$)")


def short_paths(files: Iterable[PictureFile]) -> dict[PictureFile, str]:
    """Each file's path from the folder that was opened, or else from what several share."""
    places = {}
    for file in files:
        root = file.opened or file.path.parent
        within = (*file.path.relative_to(root).parts, *filter(None, [file.member]))
        places[file] = _folders(os.path.abspath(root)), within or (file.name,)  # noqa: PTH100
    return _shortened(places)


def short_sources(sources: Iterable[str]) -> dict[str, str]:
    """The same for the paths that a collection recorded, on whatever system."""
    paths = {source: PureWindowsPath(source) for source in sources}
    return _shortened({s: (_folders(str(path.parent)), (path.name,)) for s, path in paths.items()})


def short_message(message: str, paths: Mapping[str, str], *others: Path | None) -> str:
    """With the `paths` shortened as given, and the `others` and Leafgui's own folder to names."""
    names = {str(path): path.name for path in (*others, user_folder()) if path and path.parts[1:]}
    short = {f"{Path.home()}{os.sep}": "", **names, **paths}
    pattern = "|".join(map(re.escape, sorted(filter(None, short), key=len, reverse=True)))
    return re.sub(pattern, lambda found: short[found[0]], message)


def _folders(path: str) -> _Parts:
    """Without the drive, and from below the user's own folder."""
    whole = PureWindowsPath(path)
    if home := _HOME.match(whole.as_posix()):
        return PureWindowsPath(whole.as_posix()[home.end() + 1 :]).parts
    parts, user = whole.parts[bool(whole.anchor) :], Path.home().name
    return parts[parts.index(user) + 1 :] if user in parts else parts


def _shortened(places: Mapping[K, tuple[_Parts, _Parts]]) -> dict[K, str]:
    """From each file's folders down to what was opened, and its path within that."""
    roots = [root for root, _ in places.values()]
    levels = zip(*roots, strict=False)
    if shared := len([*takewhile(lambda names: len(set(names)) == 1, levels)]):
        return {key: "/".join(root[shared:] + rest) for key, (root, rest) in places.items()}
    # What was opened lies far apart, so keep only enough folders to tell the files apart.
    distinct, depth = len({"/".join(root + rest) for root, rest in places.values()}), 1
    while True:
        short = {key: "/".join(root[-depth:] + rest) for key, (root, rest) in places.items()}
        if len(set(short.values())) == distinct:
            return short
        depth += 1
