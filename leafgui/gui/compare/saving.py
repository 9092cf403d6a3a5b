"""Saving the page's figure or table, or all of them. The reports load with the results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from leafgui.core.task import Task
from leafgui.gui.compare.state import CompareState
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.basic import action, combo
from leafgui.gui.widgets.dialogs import ask, ask_folder, ask_save_path
from leafgui.storage.guard import check_outputs
from leafgui.storage.tables.csv_file import write_csv

if TYPE_CHECKING:
    from leafgui.core.evaluation.leaves import Clues
    from leafgui.gui.compare.page import ResultPage


class SaveActions:
    def __init__(
        self,
        owner: QWidget,
        state: CompareState,
        page: Callable[[], "ResultPage"],
        choice: Callable[[], tuple[str, "Clues"]],
    ) -> None:
        self._owner, self._state, self._page, self._choice = owner, state, page, choice
        self.figure = action(
            owner, "Save the fi&gure…", self._save_figure, ["Ctrl+S"], "As PNG, SVG or PDF"
        )
        self.table = action(owner, "Save the &table…", self._save_table, ["Ctrl+E"], "As CSV")
        self.report = action(
            owner, "Save a &report…", self._save_report, tip="Every table and figure, in one folder"
        )
        self.actions = [self.figure, self.table, self.report]

    def refresh(self) -> None:
        ready = self._state.comparison is not None
        self.figure.setEnabled(ready and self._page().figure() is not None)
        self.table.setEnabled(ready and self._page().rows() is not None)
        self.report.setEnabled(ready)

    def _save_figure(self) -> None:
        from leafgui.workflows.evaluate.report import FIGURE_KINDS, save_figure

        plot, stem = self._page().figure(), self._page().stem
        if plot and (path := ask_save_path(self._owner, "Save the figure", stem, FIGURE_KINDS)):
            self._write(path, lambda _: save_figure(path, plot))

    def _save_table(self) -> None:
        rows, stem, kinds = self._page().rows(), self._page().stem, {".csv": "CSV table"}
        if rows and (path := ask_save_path(self._owner, "Save the table", stem, kinds)):
            self._write(path, lambda _: write_csv(path, rows))

    def _save_report(self) -> None:
        from leafgui.workflows.evaluate.report import FIGURE_KINDS, write_report

        if not (comparison := self._state.comparison):
            return
        choice, kind = self._choice(), combo("Figures as", FIGURE_KINDS.items())
        advice = (
            "Every table and figure goes into one folder, in place of any earlier report there."
        )
        if not ask(self._owner, "Save a report", kind, advice=advice, verb="Save…"):
            return
        suffix, context = kind.currentData(), self._state.context
        if folder := ask_folder(self._owner, "Choose the report’s folder"):
            context.jobs.submit(
                ("report", folder),
                partial(write_report, comparison, *choice, folder, suffix),
                lambda _: context.succeeded.emit(f"The report is in {folder}."),
                lane=Lane.LONG,
            )

    def _write(self, path: Path, work: Callable[[Task], None]) -> None:
        context = self._state.context

        def checked(task: Task) -> None:
            check_outputs([path])
            work(task)

        context.jobs.write(checked, lambda _: context.succeeded.emit(f"Saved {path}."))
