"""Work done in another process, so that it can be killed or denied the disk."""

import multiprocessing
import os
import resource
from concurrent.futures import ProcessPoolExecutor
from itertools import count

from leafgui import LeafguiError
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.collection import Collection
from leafgui.workflows.collection.enrol import enrol
from leafgui.workflows.identify.describer import Describer
from leafgui.workflows.identify.references import collection_references

NOBODY = 65534

# Forks of a clean server start at once, and inherit none of the test run's threads.
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([__name__, "pytest", "PIL.PngImagePlugin", "PIL.JpegImagePlugin"])


def elsewhere(work, *arguments):
    with ProcessPoolExecutor(1, processes) as pool:
        return pool.submit(work, *arguments).result()


def add(folder, source, started=None):
    task = Task(started and (lambda *_: started.send(True)))
    return enrol(folder, [source], Recipe(), task)


def edit(folder, text):
    collection = Collection(folder)
    fields = {"species": text, "notes": text * 200}
    collection.update({specimen.id: fields for specimen in collection.specimens()})


def edit_for_ever(folder, _, started):
    for turn in count():
        edit(folder, f"Name {turn}")
        started.send(True)


def with_room_for(size, folder, source):
    """The system refuses to let any file grow beyond the size, as a full disk does."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    return _complaint(add, folder, source), _complaint(edit, folder, "Lost")


def without_permission(folder, source):
    """Root may write anywhere, so it first becomes an ordinary user."""
    add(folder.parent / "rehearsal", source)  # Python's own files may be closed to that user.
    values(Collection(folder.parent / "rehearsal"))
    if os.geteuid() == 0:
        os.setuid(NOBODY)
    complaints = _complaint(add, folder, source), _complaint(edit, folder, "Lost")
    return complaints, len(values(Collection(folder)))


def values(collection):
    specimens = collection.specimens()
    describer = Describer.of([DESCRIPTORS["fourier"]])
    return collection_references(collection, specimens, describer, Task())["fourier"].values


def _complaint(work, *arguments):
    try:
        work(*arguments)
    except LeafguiError as error:
        return str(error)
    return ""
