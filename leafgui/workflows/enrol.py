"""Adding named pictures to a collection."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from leafgui.core.analysis import analyse
from leafgui.core.errors import LeafguiError
from leafgui.core.leaf import Leaf
from leafgui.core.recipe import Recipe
from leafgui.core.task import Task
from leafgui.storage.collection import Collection, Origin
from leafgui.storage.images import sha256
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
) -> Enrolment:
    """Add every leaf of every picture, a page at a time, so that a second run finishes a first."""
    report = Enrolment()
    names: dict[Page, str] = {}
    for source in sources:
        try:
            names |= named_pages(source, task)
        except LeafguiError as error:
            report.problems.append(str(error))
    # A collection kept inside its source must not enrol its own crops.
    crops = (folder / "leaves").resolve()
    pages = [page for page in names if crops not in page.file.path.resolve().parents]
    if not pages:
        return report
    collection = Collection.open_or_create(folder)

    def find(page: Page) -> tuple[Origin, str, tuple[Leaf, ...]]:
        if not names[page]:
            raise LeafguiError(f"{page}: put it in a subfolder named after its species.")
        origin = origin_of(page)
        group = group_of(page.file.name, group_by) or f"{origin.sha256[:16]}-{page.number}"
        known_as = collection.name_of(origin)
        if known_as == names[page]:
            return origin, group, ()
        if known_as is not None:
            raise LeafguiError(f"{page}: this picture is already in the collection as {known_as}.")
        leaves = analyse(page.load(), recipe).leaves
        if not leaves:
            raise LeafguiError(f"{page}: no leaf was found.")
        return origin, group, leaves

    for outcome in each_page(pages, find, "Adding leaves", task):
        if outcome.value is None:
            report.problems.append(str(outcome.error))
            continue
        origin, group, leaves = outcome.value
        if leaves and collection.add(origin, names[outcome.page], group, leaves, recipe):
            report.added += len(leaves)
        else:
            report.known += 1
    return report


def origin_of(page: Page) -> Origin:
    source = page.file.path.resolve() / (page.file.member or "")
    # A name in another encoding cannot be stored as it is; the hash still finds the file.
    return Origin(str(source).encode(errors="replace").decode(), sha256(page.file), page.number)
