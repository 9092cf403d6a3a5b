"""A collection as one zip."""

import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import RGB
from leafgui.core.pressed import Pressed
from leafgui.core.task import Task
from leafgui.storage import zips
from leafgui.storage.collection.catalogue import MIGRATIONS, PRIVATE
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.database import migrate
from leafgui.storage.files import replacing
from leafgui.storage.images.loader import encode_png
from leafgui.storage.signatures import CATALOGUE

_PAPER_SAMPLES = 10_000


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
        for number, key in task.track("Packing specimens", keys, len(keys)):
            leaf = crops.pressed(key, None, number)
            images = _blanked(leaf), leaf.parts
            for place, image in zip(crops.paths(key, blanked=True), images, strict=True):
                archive.writestr(place.relative_to(collection.folder).as_posix(), encode_png(image))
    return len(keys)


def is_shared(path: Path) -> bool:
    return zipfile.is_zipfile(path) and _top_folder(path) is not None


@contextmanager
def unpacked(path: Path, task: Task) -> Iterator[Collection]:
    """The zip's collection in a temporary folder. No name in the zip decides where a file goes."""
    if (top := _top_folder(path)) is None:
        raise LeafguiError(f"{path} is not a shared Leafgui collection.")
    with TemporaryDirectory(prefix="leafgui-", ignore_cleanup_errors=True) as scratch:
        members = set(zips.list_members(path))

        def member(target: Path) -> str:
            return top + target.relative_to(scratch).as_posix()

        def extract(target: Path) -> None:
            if not (data := zips.read_member(path, member(target))):
                raise LeafguiError(f"{path} is damaged: its {target.name} is empty.")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)

        try:
            extract(Path(scratch, CATALOGUE))
            collection = Collection(Path(scratch))
            specimens = _readable_specimens(collection)
            for specimen in task.track("Unpacking specimens", specimens, len(specimens)):
                blanked, _ = collection.crops.paths(specimen.key, blanked=True)
                for target in collection.crops.paths(specimen.key, member(blanked) in members):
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


def _blanked(leaf: Pressed) -> RGB:
    """All but the leaf in one colour: the paper's, by which quiz cards tell shadow from stalk."""
    paper, rgb = leaf.parts == 0, leaf.rgb.copy()
    if len(pixels := rgb[paper]):
        rgb[paper] = np.median(pixels[:: 1 + len(pixels) // _PAPER_SAMPLES], axis=0)
    return rgb


def _snapshot(collection: Collection) -> tuple[bytes, list[tuple[int, str]]]:
    """The catalogue at one moment, fit for a stranger to read, and its specimens' ids and keys."""
    with collection.reading() as db, closing(sqlite3.connect(":memory:")) as copy:
        db.backup(copy)
        migrate(copy, MIGRATIONS)
        forgotten = ", ".join(f"{column} = NULL" for column in PRIVATE)
        copy.create_function("file_name", 1, lambda source: PureWindowsPath(source).name)
        # Without the vacuum, what was removed would linger in the file's free pages.
        copy.executescript(
            "DELETE FROM specimens WHERE deleted;"
            f" UPDATE specimens SET source = file_name(source), {forgotten};"
            " VACUUM"
        )
        return copy.serialize(), copy.execute("SELECT id, key FROM specimens").fetchall()
