"""Handing a collection to someone else as one zip, and taking one in."""

from pathlib import Path

from leafgui.core.errors import LeafguiError
from leafgui.core.task import Task
from leafgui.storage.collection import Collection
from leafgui.storage.sharing import pack, unpacked
from leafgui.workflows.enrol import Enrolment, merge


def share_zip(folder: Path, path: Path, task: Task) -> int:
    """Returns how many specimens were written. Deleted ones, caches and folder names stay here."""
    if path.suffix.lower() != ".zip":
        raise LeafguiError(f"{path}: give the file a name that ends in .zip.")
    return pack(Collection(folder), path, task)


def open_shared(zip_path: Path, folder: Path, task: Task) -> Enrolment:
    """Add the zip's specimens to the collection, which is created if need be."""
    report = Enrolment()
    with unpacked(zip_path, task) as shared:
        merge(shared, Collection.open_or_create(folder), report, task)
    return report
