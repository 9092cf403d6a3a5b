"""Handing the table on: to the clipboard, or to a file."""

from pathlib import Path

from PySide6.QtCore import QLocale, QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QWidget

from leafgui.core.task import Task
from leafgui.gui.jobs import Lane
from leafgui.gui.measure.grid import StudyGrid
from leafgui.gui.measure.state import MeasureState
from leafgui.gui.widgets.basic import action
from leafgui.gui.widgets.dialogs import ask_save_path
from leafgui.gui.widgets.theme import Tone
from leafgui.workflows.export.formats import FORMATS
from leafgui.workflows.measure.export import (
    WRITERS,
    TableReport,
    check_table,
    copied,
    export_study,
    export_table,
)
from leafgui.workflows.measure.shapes import ShapeFields
from leafgui.workflows.measure.study import Per, study_of
from leafgui.workflows.measure.table import StudyTable
from leafgui.workflows.wording import counted

_KINDS = {suffix: FORMATS[suffix[1:]].title for suffix in WRITERS}


class TableOutputs(QObject):
    def __init__(self, parent: QWidget, state: MeasureState, grid: StudyGrid) -> None:
        super().__init__(parent)
        self._widget, self._state, self._context, self._grid = parent, state, state.context, grid
        self.copy = action(
            self,
            "&Copy the table",
            self._copy,
            [QKeySequence.StandardKey.Copy],
            "Copy the table for a spreadsheet, or its selected rows if there are several",
            icon="content-copy",
        )
        self.export = action(
            self, "&Export…", self._ask_export, ["Ctrl+E"], "Write this table to a file"
        )
        state.table_changed.connect(self._refresh)
        self._refresh()

    def export_to(self, path: Path, shapes: ShapeFields | None = None) -> None:
        """The table, or with `shapes` every leaf in full. Pages that wait are measured first."""
        state, pages = self._state, list(self._context.pictures.pages)
        measurer, rule, masses, choices = (
            state.batch.measurer(),
            state.rule,
            state.masses,
            state.choices,
        )

        def work(task: Task) -> TableReport:
            check_table(path, pages, masses)
            measured = list(measurer.measure_all(pages, task))
            if shapes:
                fuller = [each.with_fields([shapes]) for each in measured]
                return export_study(study_of(fuller, rule, masses), Per.LEAF, path)
            study = study_of(measured, rule, masses)
            return export_table(StudyTable.of(study, choices), path)

        self._context.jobs.submit(("export", path), work, self._report, lane=Lane.LONG)

    def ask_shapes(self, shapes: ShapeFields, words: str) -> None:
        if path := ask_save_path(self._widget, f"Export the {words}", words, _KINDS):
            self.export_to(path, shapes)

    def _report(self, report: TableReport) -> None:
        self._context.notify(report.text, Tone.DOUBT if report.has_doubts else Tone.SUCCESS)

    def _refresh(self) -> None:
        for each in (self.copy, self.export):
            each.setEnabled(bool(self._state.table.rows))

    def _ask_export(self) -> None:
        stem = f"traits per {self._state.choices.per}"
        if path := ask_save_path(self._widget, "Export the table", stem, _KINDS):
            self.export_to(path)

    def _copy(self) -> None:
        table, chosen = self._state.table, self._grid.chosen_rows()
        rows, mark = chosen if len(chosen) > 1 else table.rows, QLocale.system().decimalPoint()

        def put(texts: tuple[str, str]) -> None:
            data = QMimeData()
            data.setText(texts[0])
            data.setHtml(texts[1])
            QGuiApplication.clipboard().setMimeData(data)
            self._context.succeeded.emit(f"Copied {counted(len(rows), 'row')}.")

        self._context.jobs.submit(
            "copy", lambda _: copied(table.columns, rows, mark), put, lane=Lane.POOLING
        )
