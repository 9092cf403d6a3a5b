"""A collection as one zip."""

import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory

from leafgui.core.errors import LeafguiError
from leafgui.core.task import Task
from leafgui.storage import zips
from leafgui.storage.catalogue import CATALOGUE
from leafgui.storage.collection import Collection, Specimen
from leafgui.storage.files import replacing


def pack(collection: Collection, path: Path, task: Task) -> int:
    """Returns how many specimens the zip holds."""
    catalogue, keys = _snapshot(collection)
    if 2 * len(keys) >= zips.MAX_ENTRIES:
        raise LeafguiError(
            f"{len(keys):,} specimens are over the limit of {zips.MAX_ENTRIES:,} files in a zip."
            " Copy the collection's folder instead."
        )
    crops = collection.crops
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(CATALOGUE, catalogue, zipfile.ZIP_DEFLATED)
        for key in task.track("Packing specimens", keys, len(keys)):
            for picture, data in zip(crops.paths(key), crops.read(key), strict=True):
                archive.writestr(picture.relative_to(collection.folder).as_posix(), data)
    return len(keys)


def is_shared(path: Path) -> bool:
    return zipfile.is_zipfile(path) and _top_folder(path) is not None


@contextmanager
def unpacked(path: Path, task: Task) -> Iterator[Collection]:
    """The zip's collection in a temporary folder. No name in the zip decides where a file goes."""
    if (top := _top_folder(path)) is None:
        raise LeafguiError(f"{path} is not a shared Leafgui collection.")
    with TemporaryDirectory(prefix="leafgui-", ignore_cleanup_errors=True) as scratch:

        def extract(target: Path) -> None:
            data = zips.read_member(path, top + target.relative_to(scratch).as_posix())
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)

        try:
            extract(Path(scratch, CATALOGUE))
            collection = Collection(Path(scratch))
            specimens = _readable_specimens(collection)
            for specimen in task.track("Unpacking specimens", specimens, len(specimens)):
                for target in collection.crops.paths(specimen.key):
                    extract(target)
            yield collection
        except OSError as error:
            raise LeafguiError(f"Cannot unpack {path}: {error.strerror or error}.") from error
        except LeafguiError as error:  # The temporary folder means nothing to the user.
            raise LeafguiError(str(error).replace(scratch, str(path))) from error


def _top_folder(path: Path) -> str | None:
    """Where the catalogue is, if all else is there too. Zipping by hand adds a level."""
    names = [name for name in zips.list_members(path) if not name.startswith("__MACOSX/")]
    catalogues = (name for name in names if PurePosixPath(name).name == CATALOGUE)
    if (catalogue := min(catalogues, key=len, default=None)) is None:
        return None
    top = catalogue.removesuffix(CATALOGUE)
    return top if all(name.startswith(top) or top.startswith(name) for name in names) else None


def _readable_specimens(collection: Collection) -> list[Specimen]:
    specimens = collection.specimens()
    try:
        collection.records(specimens)
    except (ValueError, TypeError) as error:
        raise LeafguiError(f"The catalogue of {collection.folder} is damaged.") from error
    return specimens


def _snapshot(collection: Collection) -> tuple[bytes, list[str]]:
    """The catalogue at one moment, fit for a stranger to read, and its specimens' keys."""
    with collection.reading() as db, closing(sqlite3.connect(":memory:")) as copy:
        db.backup(copy)
        copy.create_function("file_name", 1, lambda source: PureWindowsPath(source).name)
        # Without the vacuum, what was removed would linger in the file's free pages.
        copy.executescript(
            "DELETE FROM specimens WHERE deleted;"
            " UPDATE specimens SET source = file_name(source);"
            " VACUUM"
        )
        return copy.serialize(), [key for (key,) in copy.execute("SELECT key FROM specimens")]
