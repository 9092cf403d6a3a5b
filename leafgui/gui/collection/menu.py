"""Opening a collection, and adding to it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.gui.collection.name_review import NameReview
from leafgui.gui.context import AppContext
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.basic import action
from leafgui.gui.widgets.dialogs import ask_file, ask_folder, ask_new_collection, ask_pictures
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.collection.catalogue import is_collection
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.open_collections import OPEN_COLLECTIONS
from leafgui.storage.files import user_folder
from leafgui.workflows.collection.download import download_collection
from leafgui.workflows.collection.enrol import Enrolment, enrol
from leafgui.workflows.collection.names import name_corrections


class CollectionMenu(QMenu):
    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__("&Collection", parent)
        self._context = context
        self.new = action(self, "&New collection…", self._new)
        self.open = action(self, "&Open a collection…", self._choose_collection)
        self.add_folder = action(self, "Add a &folder of species…", self._add_folder)
        self.add_zip = action(self, "Add a &zip…", self._add_zip)
        self.adding = [
            self.add_folder,
            self.add_zip,
            action(self, "Add &pictures named like Genus_species_12.png…", self._add_pictures),
        ]
        self.downloads = [
            action(self, f"Download {c.title}", partial(self.download, c.key), tip=c.summary)
            for c in OPEN_COLLECTIONS
        ]
        close = action(self, "&Close the collection", lambda: context.open_collection(None))
        close.setEnabled(context.collection is not None)
        context.collection_changed.connect(lambda: close.setEnabled(context.collection is not None))
        self.addActions([self.new, self.open, close])
        for section in (self.adding, self.downloads):
            self.addSeparator()
            self.addActions(section)

    def add(self, source: Path, folder: Path) -> None:
        self._enrol([source], folder)

    def add_or_open(self, sources: Sequence[Path]) -> None:
        """Add to the open collection, or else to a new one, unless the source is one to open."""
        if not self._context.collection and len(sources) == 1 and is_collection(sources[0]):
            self._open(sources[0])
        elif folder := self._context.collection or ask_new_collection(self._owner()):
            self._enrol(sources, folder)

    def download(self, key: str) -> None:
        """Make an open collection in the user's data folder, never in one of their own."""
        folder = user_folder() / "collections" / key.capitalize()
        self._fill(folder, key, partial(download_collection, key, folder))

    def _enrol(self, sources: Sequence[Path], folder: Path) -> None:
        def add(renamed: Mapping[str, str]) -> None:
            work = partial(enrol, folder, sources, Recipe(), renamed=renamed)
            self._fill(folder, tuple(sources), work)

        def offer(corrections: Mapping[str, str]) -> None:
            if corrections:
                review = NameReview(self._owner(), corrections)
                review.chosen.connect(add)
                review.open()
            else:
                add({})

        look = partial(name_corrections, folder, sources)
        self._context.jobs.submit(("names", folder, *sources), look, offer, lane=Lane.LONG)

    def _fill(self, folder: Path, source: Hashable, work: Callable[[Task], Enrolment]) -> None:
        def finish(text: str, tone: Tone) -> None:
            if is_collection(folder):
                self._context.open_collection(folder)
            self._context.notify(text, tone)

        def tell(report: Enrolment) -> None:
            lines = [f"{report} {report.work.note()}".strip(), *report.problems]
            finish("\n".join(lines), Tone.DOUBT if report.problems else Tone.SUCCESS)

        self._context.jobs.submit(
            ("enrol", folder, source),
            work,
            tell,
            lambda problem: finish(problem, Tone.FAILURE),
            on_cancel=lambda: finish("Stopped. Add the same source again to finish.", Tone.DOUBT),
            lane=Lane.LONG,
        )

    def _owner(self) -> QWidget:
        return self.parentWidget() or self

    def _new(self) -> None:
        if folder := ask_new_collection(self._owner()):
            self._context.jobs.write(
                lambda _: Collection.open_or_create(folder).folder, self._context.open_collection
            )

    def _open(self, folder: Path) -> None:
        self._context.jobs.submit(
            "collection", lambda _: Collection(folder).folder, self._context.open_collection
        )

    def _choose_collection(self) -> None:
        if folder := ask_folder(self._owner(), "Open a collection"):
            self._open(folder)

    def _add_folder(self) -> None:
        title = "Choose a folder with one subfolder for each species, or another collection"
        self._add_chosen(ask_folder(self._owner(), title))

    def _add_zip(self) -> None:
        title = "Choose a shared collection, or a zip with one folder for each species"
        self._add_chosen(ask_file(self._owner(), title, "Zip (*.zip *.ZIP)"))

    def _add_pictures(self) -> None:
        if paths := ask_pictures(self._owner(), "Choose pictures named like Genus_species_12.png"):
            self.add_or_open(paths)

    def _add_chosen(self, path: Path | None) -> None:
        if path:
            self.add_or_open([path])
