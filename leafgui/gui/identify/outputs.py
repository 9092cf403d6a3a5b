"""Handing the work on: to a table, or to a collection."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.basic import action
from leafgui.gui.widgets.dialogs import ask_new_collection
from leafgui.gui.widgets.export_dialog import ExportChoice, ask_export
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.collection.catalogue import is_collection
from leafgui.workflows.collection.confirmed import add_confirmed
from leafgui.workflows.export.export import ExportReport, export_pages
from leafgui.workflows.identify.review import Reviewer


class OutputActions(QObject):
    def __init__(self, parent: QWidget, state: IdentifyState) -> None:
        super().__init__(parent)
        self._widget, self._state, self._context = parent, state, state.context
        self.export = action(
            self,
            "&Export…",
            self._ask_export,
            ["Ctrl+E"],
            "Write every open picture’s leaves to a file",
        )
        self.add = action(
            self,
            "Add to co&llection",
            self._ask_add,
            ["Ctrl+L"],
            "Keep every named leaf of the open pictures as a reference",
        )
        state.changed.connect(self._refresh)
        self._refresh()

    def export_to(self, choice: ExportChoice) -> None:
        if not (identifier := self._state.identifier):
            return
        pages = list(self._context.pictures.pages)
        reviewer = Reviewer(identifier, self._context.worklog.reader(), remember=True)
        self._context.jobs.submit(
            ("export", choice.path),
            lambda task: export_pages(
                pages, reviewer, choice.path, choice.format_key, task, choice.descriptor_values
            ),
            self._report,
            lane=Lane.LONG,
        )

    def add_to(self, folder: Path) -> None:
        pages, work_of = list(self._context.pictures.pages), self._context.worklog.reader()

        def finish(message: str, tone: Tone) -> None:
            if is_collection(folder):
                # A few leaves of one's own are no reason to stop searching the guide.
                with_guide = self._state.search.with_guide or not self._state.search.collection
                self._context.open_collection(folder)
                self._state.set_search(with_guide=with_guide)
            self._context.notify(message, tone)

        self._context.jobs.submit(
            ("add", folder),
            lambda task: add_confirmed(folder, pages, work_of, task),
            # Each problem has a line of its own.
            lambda report: finish(report, Tone.DOUBT if "\n" in report else Tone.SUCCESS),
            on_cancel=lambda: finish("Stopped. Add them again to finish.", Tone.DOUBT),
            lane=Lane.LONG,
        )

    def _report(self, report: ExportReport) -> None:
        self._context.notify(str(report), Tone.DOUBT if report.has_doubts else Tone.SUCCESS)

    def _refresh(self) -> None:
        self.add.setEnabled(self._state.page is not None)
        self.export.setEnabled(self._state.page is not None and self._state.identifier is not None)

    def _ask_export(self) -> None:
        if choice := ask_export(self._widget, "leaves"):
            self.export_to(choice)

    def _ask_add(self) -> None:
        if folder := self._context.collection or ask_new_collection(self._widget):
            self.add_to(folder)
