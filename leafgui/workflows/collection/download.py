"""Making a collection from a published set of leaves."""

from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.open_collections import OPEN_COLLECTIONS, OpenCollection, recognise
from leafgui.storage.downloads import download
from leafgui.storage.files import user_folder
from leafgui.storage.images.sources import named_pictures
from leafgui.workflows.collection.enrol import Enrolment, enrol


def download_collection(key: str, folder: Path, task: Task) -> Enrolment:
    """The zip is kept: it holds the originals, and lets a second run finish a first offline."""
    wanted = {known.key: known for known in OPEN_COLLECTIONS}[key]
    path = user_folder() / "downloads" / f"{key}.zip"
    if not _holds(path, wanted):
        try:
            download(wanted.address, path, f"Downloading {wanted.title}", task)
        except LeafguiError as error:
            raise _not_downloaded(wanted, str(error), folder) from error
        if not _holds(path, wanted):
            path.unlink(missing_ok=True)
            raise _not_downloaded(wanted, "The server sent another file or a damaged one.", folder)
    return enrol(folder, [path], Recipe(), task)


def _holds(path: Path, wanted: OpenCollection) -> bool:
    try:
        found = recognise([file for _, file in named_pictures(path)])
    except LeafguiError:
        return False
    return found is not None and found.collection.key == wanted.key


def _not_downloaded(wanted: OpenCollection, cause: str, folder: Path) -> LeafguiError:
    return LeafguiError(
        f"Cannot download {wanted.title}. {cause}\n"
        f"Try again, or download the zip with a web browser from\n{wanted.address}\n"
        "and add that zip from the Collection menu, or with\n"
        f'leafgui collection add "{folder}" FILE.zip'
    )
