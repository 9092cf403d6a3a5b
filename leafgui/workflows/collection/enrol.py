"""Adding named pictures to a collection."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.species import Spellings
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work
from leafgui.storage.collection.catalogue import is_collection
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.open_collections import recognise
from leafgui.storage.collection.placing import Offer, Placement, StoredPage
from leafgui.storage.collection.sharing import is_shared, unpacked
from leafgui.storage.guard import same_file
from leafgui.workflows.collection.offering import IncomingPage, retraces
from leafgui.workflows.evaluate.dataset import group_of, named_pages
from leafgui.workflows.pages.pages import Page, each_page
from leafgui.workflows.pages.saved_work import WorkSource, saved_work
from leafgui.workflows.wording import counted

_NAME_IT = "put it in a subfolder named after its species, or name it like Genus_species_12.png."


@dataclass
class Enrolment:
    """How many leaves were added, how many pages were there already, and what went wrong.

    `others` counts what else became of leaves, and `work` knows whether the window's was used.
    """

    added: int = 0
    known: int = 0
    problems: list[str] = field(default_factory=list)
    others: Counter[Placement] = field(default_factory=Counter)
    work: WorkSource = field(default_factory=WorkSource)

    def count(self, fates: Counter[Placement]) -> None:
        """Take in what became of one page's leaves."""
        self.added += fates.pop(Placement.ADDED, 0)
        del fates[Placement.UNCHANGED]
        self.others += fates

    def __str__(self) -> str:
        notes = [f"Added {counted(self.added, 'leaf', 'leaves')}."]
        notes += (f"{fate.value}: {self.others[fate]}." for fate in Placement if self.others[fate])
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
    renamed: Mapping[str, str] | None = None,
    saved: bool | None = None,
) -> Enrolment:
    """Add every leaf of every source, a page at a time, so that a second run finishes a first.

    `group_by` finds the plant in a picture's file name, and `renamed` corrects its species.
    `saved` is as for `WorkSource`.
    """
    report = Enrolment(work=WorkSource(recipe, saved))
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
    if renamed:
        names = {page: renamed.get(name, name) for page, name in names.items()}
    if names:
        _Enroller(Collection.open_or_create(folder), names, group_by, report).run(task)
    return report


def merge(source: Collection, collection: Collection, report: Enrolment, task: Task) -> None:
    """Copy another collection's specimens, leaf types and credit, and count them in `report`."""
    if same_file(source.folder, collection.folder):
        raise LeafguiError(f"{source.folder} cannot be added to itself.")
    _add_credit(collection, source.credit)
    spelling = Spellings(specimen.species for specimen in collection.specimens())
    theirs = {spelling.of(species): is_so for species, is_so in source.leaf_types().items()}
    collection.update({}, theirs | collection.leaf_types())
    origins = source.origins()
    # To add a source of which nothing is left is to want it back.
    even_deleted = not any(collection.holding(origin).species for origin in origins)
    for origin in task.track("Copying specimens", origins, len(origins)):
        added = collection.copy_page(source, origin, even_deleted)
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


@dataclass(frozen=True)
class _Enroller:
    """Adds pages, each under its name in `names` unless the window has named its leaves."""

    collection: Collection
    names: Mapping[Page, str]
    group_by: re.Pattern[str] | None
    report: Enrolment

    def run(self, task: Task) -> None:
        # To add only pictures that were deleted is to want them back.
        even_deleted = all(map(self._is_deleted, self.names))
        prepare = partial(self._prepare, even_deleted=even_deleted)
        for outcome in each_page(list(self.names), prepare, "Adding leaves", task):
            if outcome.value is None:
                self.report.problems.append(str(outcome.error))
            elif isinstance(outcome.value, StoredPage):
                self.report.known += bool(outcome.value.species)
                if not outcome.value.species:
                    self.report.others[Placement.LEFT_OUT] += len(outcome.value.rows)
            else:
                self._place(outcome.page, outcome.value)

    def _is_deleted(self, page: Page) -> bool:
        try:
            held = IncomingPage.at(self.collection, page).held
        except LeafguiError:  # It is reported when its turn comes.
            return False
        return bool(held.rows) and not held.species

    def _prepare(self, page: Page, even_deleted: bool) -> Offer | StoredPage:
        """The page's leaves or, if there can be nothing new, what is there already."""
        source, species = self.report.work, self.names[page]
        arrival = IncomingPage.at(self.collection, page)
        work, typed, held = arrival.work(source), source.options, arrival.held
        if not (species or work.names):
            raise LeafguiError(f"{page}: {_NAME_IT}")
        plant = group_of(page.file.name, self.group_by) or ""
        if clash := self._clash(page, held):
            raise LeafguiError(clash)
        even_deleted |= bool(species) and held.filed and not held.has_had(species)
        as_before = work == Work(typed) and typed.calibration in (None, held.calibration)
        settled = held.filed and held.is_from(arrival.origin)
        if settled and as_before and not (retraces(typed) or even_deleted):
            return held
        offer = arrival.offer(work, self._window(arrival), typed)
        if not (offer.leaves or held.rows or work.recipe.corrections):
            raise LeafguiError(f"{page}: no leaf was found.")
        return replace(offer, species=species, plant=plant, even_deleted=even_deleted)

    def _window(self, arrival: IncomingPage) -> Recipe:
        """As much of the window's recipe as this run uses or overrules."""
        source, before = self.report.work, arrival.held.window
        if source.saved is not False:
            return arrival.window_in(arrival.work(saved_work))
        if source.options.calibration:
            return replace(before, calibration=arrival.work(saved_work).recipe.calibration)
        return before

    def _clash(self, page: Page, held: StoredPage) -> str | None:
        species = self.names[page]
        if species and held.filed and held.species and not held.has_had(species):
            return f"{page}: this picture is already in the collection as {held.species[0]}."
        return None

    def _place(self, page: Page, offer: Offer) -> None:
        # Its twin may have been added while it was being analysed.
        held = self.collection.holding(offer.origin)
        if clash := self._clash(page, held):
            self.report.problems.append(clash)
            return
        fates = self.collection.place(offer)
        self.report.known += bool(held.species) and not fates[Placement.ADDED]
        self.report.count(fates)
        if not offer.species and (unnamed := offer.names.count(None)):
            leaves = counted(unnamed, "leaf has", "leaves have")
            self.report.problems.append(f"{page}: {leaves} no name; {_NAME_IT}")
