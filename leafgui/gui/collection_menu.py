"""Opening a collection, and adding folders and zips to it."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from leafgui.core.recipe import Recipe
from leafgui.gui.desk import Desk
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets import action
from leafgui.storage.collection import Collection, is_collection
from leafgui.workflows.enrol import Enrolment, enrol


class CollectionMenu(QMenu):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__("&Collection", parent)
        self._desk = desk
        self.new = action(self, "&New collection…", self._new)
        self.open = action(self, "&Open a collection…", self._open)
        self.add_folder = action(self, "Add a &folder of species…", self._add_folder)
        self.add_zip = action(self, "Add a &zip of species…", self._add_zip)
        self.addActions([self.new, self.open, self.add_folder, self.add_zip])
        self.addAction(action(self, "&Close the collection", lambda: desk.open_collection(None)))

    def add(self, source: Path, folder: Path) -> None:
        def finish(report: Enrolment | None = None) -> None:
            if is_collection(folder):
                self._desk.open_collection(folder)
            stopped = "Stopped. Add the same source again to finish."
            lines = [str(report), *report.problems] if report else [stopped]
            self._desk.noticed.emit("\n".join(lines))

        self._desk.jobs.submit(
            ("enrol", folder, source),
            lambda task: enrol(folder, [source], Recipe(), task),
            finish,
            on_cancel=finish,
            lane=Lane.LONG,
        )

    def _new(self) -> None:
        if folder := self._name_new():
            self._desk.jobs.write(
                lambda _: Collection.open_or_create(folder).folder, self._desk.open_collection
            )

    def _open(self) -> None:
        if name := QFileDialog.getExistingDirectory(self.parentWidget(), "Open a collection"):
            self._desk.jobs.submit(
                "collection", lambda _: Collection(Path(name)).folder, self._desk.open_collection
            )

    def _add_folder(self) -> None:
        title = "Choose a folder with one subfolder for each species"
        self._add_chosen(QFileDialog.getExistingDirectory(self.parentWidget(), title))

    def _add_zip(self) -> None:
        title = "Choose a zip with one folder for each species"
        name, _ = QFileDialog.getOpenFileName(self.parentWidget(), title, "", "Zip (*.zip *.ZIP)")
        self._add_chosen(name)

    def _add_chosen(self, source: str) -> None:
        if source and (folder := self._desk.collection or self._name_new()):
            self.add(Path(source), folder)

    def _name_new(self) -> Path | None:
        name, _ = QFileDialog.getSaveFileName(
            self.parentWidget(), "Name the new collection’s folder", str(Path.home() / "My leaves")
        )
        return Path(name) if name else None
