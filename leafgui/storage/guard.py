"""No output replaces an input, a picture, a collection's file, or someone else's file beside them.

`files.replacing` puts every write through `check_replaceable`, so no command can leave it out.
Jobs also call `check_outputs` before they start, with what only they know: their inputs.
"""

import os
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

from leafgui import LeafguiError
from leafgui.storage.drafts import clear_drafts
from leafgui.storage.images.sources import looks_like_picture
from leafgui.storage.signatures import CATALOGUE, is_crop, own_suffix

_NOT_OURS = "was not written by Leafgui"


def check_outputs(
    paths: Iterable[Path], inputs: Iterable[Path] = (), *, named: bool = True, suffix: str = ""
) -> None:
    """Refuse paths that must not be written. `inputs` are the files and folders to be read.

    Only a path that the user `named`, and not one that Leafgui made up inside a folder, may replace
    someone else's file. `suffix` is that of the kind to be written, if the paths may end otherwise.
    """
    paths = list(paths)
    if taken := [path for path in paths if os.path.exists(path)]:  # noqa: PTH110 (never raises)
        read = {_identity(path) for path in set(inputs)} - {None}
        for path in taken:
            if _identity(path) in read:
                raise _refusal(path, "is one of the pictures or files to be read")
            among_inputs = any(_identity(folder) in read for folder in path.resolve().parents)
            check_replaceable(path, suffix or path.suffix.lower(), named and not among_inputs)
    for path in paths:
        if path.name.lower().startswith(CATALOGUE):
            raise _refusal(path, "has a name that is kept for a collection’s catalogue")
    for folder in {path.parent for path in paths}:
        _check_folder(folder)
        clear_drafts(folder)


def check_replaceable(path: Path, suffix: str | None = None, others_too: bool = True) -> None:
    """Leafgui's earlier output may go, and with `others_too`, a plain file far from pictures."""
    try:
        objection = _objection(path, suffix, others_too) if path.exists() else None
    except OSError as error:
        raise LeafguiError(f"Cannot write {path}: {error.strerror or error}.") from error
    if objection:
        raise _refusal(path, objection)


def keep_results(path: Path, problems: Sequence[str]) -> None:
    """For a job that could read nothing: refuse to put its empty results over earlier ones."""
    if path.is_file() and path.stat().st_size:
        raise LeafguiError(
            "\n".join([f"Nothing could be read, so {path} is left as it was.", *problems])
        )


def same_file(one: Path, other: Path) -> bool:
    """Unlike `Path.samefile`, this is right on drives that give every file the inode 0."""
    return (identity := _identity(one)) is not None and identity == _identity(other)


def _objection(path: Path, suffix: str | None, others_too: bool) -> str | None:
    if not path.is_file():
        return "is a folder" if path.is_dir() else "is not an ordinary file"
    real = path.resolve()
    if real.name.lower().startswith(CATALOGUE) or is_crop(real.as_posix()):
        return "belongs to a collection"
    if not path.stat().st_size:
        return None
    if own := own_suffix(path):
        return None if suffix in (None, own) else "is another kind of Leafgui’s files"
    if looks_like_picture(path.name):
        return "is a picture"
    if not others_too or path.suffix.lower() in (".zip", ".sqlite"):
        return _NOT_OURS
    if suffix not in (None, path.suffix.lower()):
        return f"is not a {suffix} file"
    if any(looks_like_picture(each.name) for each in path.parent.iterdir()):
        return f"lies beside pictures, and {_NOT_OURS}"
    return None


def _check_folder(folder: Path) -> None:
    nearest = next(filter(os.path.exists, (folder, *folder.absolute().parents)), None)
    if nearest and not nearest.is_dir():
        raise LeafguiError(f"Cannot write in {folder}: {nearest} is not a folder.")


def _identity(path: Path) -> Hashable:
    try:
        status = path.stat()
    except OSError:
        return None
    if status.st_ino:
        return status.st_dev, status.st_ino
    return str(path.resolve()).casefold(), status.st_size


def _refusal(path: Path, objection: str) -> LeafguiError:
    return LeafguiError(f"{path} {objection}. Choose another place to write.")
