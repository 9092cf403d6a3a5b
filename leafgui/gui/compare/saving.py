"""Saving the page's figure or table, or all of them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from leafgui.core.task import Task
from leafgui.gui.compare.confusion_page import ConfusionPage
from leafgui.gui.compare.page import Page
from leafgui.gui.dialogs import ask, ask_save_path
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets import action, combo
from leafgui.storage.tables import write_csv
from leafgui.workflows.report import FIGURE_KINDS, save_figure, write_report


class Saving:
    def __init__(self, owner: QWidget, page: Callable[[], Page], confusions: ConfusionPage) -> None:
        self._owner, self._page, self._confusions = owner, page, confusions
        self._state = confusions.state
        self.figure = action(owner, "Save the fi&gure…", self._save_figure, ["Ctrl+S"])
        self.table = action(owner, "Save the &table…", self._save_table, ["Ctrl+E"])
        self.report = action(owner, "Save a &report…", self._save_report, tip="All, in one folder")
        self.actions = [self.figure, self.table, self.report]

    def refresh(self) -> None:
        self.figure.setEnabled(self._page().figure() is not None)
        self.table.setEnabled(self._page().rows() is not None)
        self.report.setEnabled(self._state.comparison is not None)

    def _save_figure(self) -> None:
        drawing, stem = self._page().figure(), self._page().stem
        if drawing and (path := ask_save_path(self._owner, "Save the figure", stem, FIGURE_KINDS)):
            self._write(path, lambda _: save_figure(path, drawing))

    def _save_table(self) -> None:
        rows, stem, kinds = self._page().rows(), self._page().stem, {".csv": "CSV table"}
        if rows and (path := ask_save_path(self._owner, "Save the table", stem, kinds)):
            self._write(path, lambda _: write_csv(path, rows))

    def _save_report(self) -> None:
        if not (comparison := self._state.comparison):
            return
        choice, kind = self._confusions.choice(), combo("Figures as", FIGURE_KINDS.items())
        advice = (
            "Every table and figure goes into one folder, in place of any earlier report there."
        )
        if not ask(self._owner, "Save a report", kind, advice=advice):
            return
        suffix, desk = kind.currentData(), self._state.desk
        if name := QFileDialog.getExistingDirectory(self._owner, "Choose the report’s folder"):
            desk.jobs.submit(
                ("report", name),
                partial(write_report, comparison, *choice, Path(name), suffix),
                lambda _: desk.noticed.emit(f"The report is in {name}."),
                lane=Lane.LONG,
            )

    def _write(self, path: Path, work: Callable[[Task], None]) -> None:
        desk = self._state.desk
        desk.jobs.write(work, lambda _: desk.noticed.emit(f"Saved {path}."))
