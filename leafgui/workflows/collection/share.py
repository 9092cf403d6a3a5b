"""Handing a collection to someone else as one zip."""

from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.task import Task
from leafgui.storage.collection.cache import has_shared, note_shared
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.sharing import pack
from leafgui.storage.guard import check_outputs


def share_zip(folder: Path, path: Path, task: Task) -> int:
    """Returns how many specimens were written. Deleted ones, caches and folder names stay here."""
    if path.suffix.lower() != ".zip":
        raise LeafguiError(f"{path}: give the file a name that ends in .zip.")
    check_outputs([path], [folder])
    collection = Collection(folder)
    if path.is_file() and path.stat().st_size and not has_shared(folder, path):
        raise LeafguiError(
            f"{path} may have come from another collection. Choose another place to write."
        )
    count = pack(collection, path, task)
    note_shared(folder, path)
    return count
