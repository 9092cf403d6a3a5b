"""Adding named pictures to a collection."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from leafgui.core.analysis import analyse
from leafgui.core.errors import LeafguiError
from leafgui.core.leaf import Leaf
from leafgui.core.recipe import Recipe
from leafgui.core.task import Task
from leafgui.storage.collection import Collection, Origin, is_collection
from leafgui.storage.crops import Crops
from leafgui.storage.images import sha256
from leafgui.storage.open_collections import recognise
from leafgui.storage.sharing import is_shared, unpacked
from leafgui.workflows.dataset import group_of, named_pages
from leafgui.workflows.pages import Page, each_page
from leafgui.workflows.wording import counted


@dataclass
class Enrolment:
    """How many leaves were added, how many pages were there already, and what went wrong."""

    added: int = 0
    known: int = 0
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        notes = [f"Added {counted(self.added, 'leaf', 'leaves')}."]
        if self.known:
            notes.append(f"Pictures already in the collection: {self.known}.")
        if self.problems:
            notes.append(f"Not added: {len(self.problems)}.")
        return " ".join(notes)


def enrol(
    folder: Path,
    sources: Sequence[Path],
    recipe: Recipe,
    task: Task,
    group_by: re.Pattern[str] | None = None,
    rename: Callable[[str], str] = lambda name: name,
) -> Enrolment:
    """Add every leaf of every source, a page at a time, so that a second run finishes a first.

    `group_by` finds the plant in a picture's file name, and `rename` corrects its species.
    """
    report = Enrolment()
    names: dict[Page, str] = {}
    for source in sources:
        try:
            if is_collection(source):
                merge(Collection(source), Collection.open_or_create(folder), report, task)
            elif is_shared(source):
                with unpacked(source, task) as shared:
                    merge(shared, Collection.open_or_create(folder), report, task)
            else:
                names |= _credited(named_pages(source, task), folder)
        except LeafguiError as error:
            report.problems.append(str(error))
    # A collection kept inside its source must not enrol its own crops.
    crops = Crops(folder).folder.resolve()
    names = {
        page: name and rename(name)
        for page, name in names.items()
        if crops not in page.file.path.resolve().parents
    }
    if names:
        _add_pages(Collection.open_or_create(folder), names, recipe, group_by, report, task)
    return report


def merge(source: Collection, collection: Collection, report: Enrolment, task: Task) -> None:
    """Copy another collection's specimens, leaf types and credit, and count them in `report`."""
    if source.folder.samefile(collection.folder):
        raise LeafguiError(f"{source.folder} cannot be added to itself.")
    _add_credit(collection, source.credit)
    collection.update({}, source.leaf_types() | collection.leaf_types())
    origins = source.origins()
    for origin in task.track("Copying specimens", origins, len(origins)):
        added = collection.copy_page(source, origin)
        report.added += added
        report.known += not added


def _credited(names: dict[Page, str], folder: Path) -> dict[Page, str]:
    """An open collection gives only its leaves, with corrected names, and earns its credit."""
    if (found := recognise({page.file for page in names})) is None:
        return names
    _add_credit(Collection.open_or_create(folder), found.collection.credit)
    return {page: found.names[page.file] for page in names if page.file in found.names}


def _add_credit(collection: Collection, credit: str) -> None:
    if credit not in collection.credit:
        collection.credit = f"{collection.credit}\n{credit}".strip()


def _add_pages(
    collection: Collection,
    names: Mapping[Page, str],
    recipe: Recipe,
    group_by: re.Pattern[str] | None,
    report: Enrolment,
    task: Task,
) -> None:
    def is_known(page: Page, origin: Origin) -> bool:
        known_as = collection.names_of(origin)
        if known_as and names[page] not in known_as:
            raise LeafguiError(
                f"{page}: this picture is already in the collection as {known_as[0]}."
            )
        return bool(known_as)

    def find(page: Page) -> tuple[Origin, str, tuple[Leaf, ...]]:
        if not names[page]:
            raise LeafguiError(
                f"{page}: put it in a subfolder named after its species,"
                " or name it like Genus_species_12.png."
            )
        origin, plant = origin_of(page), group_of(page.file.name, group_by) or ""
        if is_known(page, origin):
            return origin, plant, ()
        if not (leaves := analyse(page.load(), recipe).leaves):
            raise LeafguiError(f"{page}: no leaf was found.")
        return origin, plant, leaves

    for outcome in each_page(list(names), find, "Adding leaves", task):
        if outcome.value is None:
            report.problems.append(str(outcome.error))
            continue
        origin, plant, leaves = outcome.value
        if leaves and collection.add(origin, names[outcome.page], plant, leaves, recipe):
            report.added += len(leaves)
            continue
        try:  # Its twin may have been added while it was being analysed.
            report.known += is_known(outcome.page, origin)
        except LeafguiError as error:
            report.problems.append(str(error))


def origin_of(page: Page) -> Origin:
    source = page.file.path.resolve() / (page.file.member or "")
    # A name in another encoding cannot be stored as it is; the hash still finds the file.
    return Origin(str(source).encode(errors="replace").decode(), sha256(page.file), page.number)
