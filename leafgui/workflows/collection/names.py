"""The correct names to offer for folders called `11. Acer palmaturu` or `Acer_Campestre`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.ordering import natural_key
from leafgui.core.species import tidied
from leafgui.core.task import Task
from leafgui.storage.collection.catalogue import is_collection
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.open_collections import recognise
from leafgui.storage.collection.sharing import is_shared
from leafgui.storage.species.tables import look_up
from leafgui.workflows.evaluate.dataset import named_files


def correct_name(name: str) -> str:
    """A known species' own name. Another of a known genus is only tidied, and the rest stay."""
    species = look_up(name)
    if species.name != name:
        return species.name
    return tidied(name) if species.family else name


def name_corrections(folder: Path, sources: Sequence[Path], task: Task) -> dict[str, str]:
    """The correct name for each name in `sources` that differs from it, in natural order.

    A name that the collection in `folder` uses already was chosen before, so it is left alone.
    """
    written: set[str] = set()
    for source in sources:
        with suppress(LeafguiError):  # Adding the source reports what is wrong with it.
            written |= _names_in(source, task.without_notes())
    if is_collection(folder):
        written -= {specimen.species for specimen in Collection(folder).specimens()}
    correct = {name: correct_name(name) for name in sorted(written, key=natural_key)}
    return {name: right for name, right in correct.items() if right != name}


def _names_in(source: Path, task: Task) -> set[str]:
    """A collection's names are its keeper's, and an open one's are corrected unasked."""
    if is_collection(source) or is_shared(source):
        return set()
    names = named_files(source, task)
    return set() if recognise(names) else set(names.values())
