"""The actions that take a whole collection in or out, or check it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.gui.collection.state import CollectionState
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.basic import action
from leafgui.gui.widgets.dialogs import ask_file, ask_save_path
from leafgui.gui.widgets.export_dialog import ExportChoice, ask_export
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.collection.collection import Collection
from leafgui.storage.guard import check_outputs
from leafgui.storage.guide import SUFFIX, write_guide
from leafgui.workflows.collection.check import check, summary
from leafgui.workflows.collection.edit import Update
from leafgui.workflows.collection.share import share_zip
from leafgui.workflows.collection.table_import import TableImport, import_table
from leafgui.workflows.export.export import export_collection
from leafgui.workflows.guide.build import build_guide
from leafgui.workflows.wording import counted


class ExchangeActions:
    def __init__(self, parent: QWidget, state: CollectionState) -> None:
        self._parent, self._state, self._context = parent, state, state.context
        self.table = self._action("&Import names and notes…", self._choose_table)
        self.outgoing = [
            self._action("&Export specimens…", self._choose_export, "Ctrl+E"),
            self._action("Share as a &zip…", self._choose_zip),
            self._action("Share as a &guide, with no pictures…", self._choose_guide),
        ]
        self.check = self._action("&Check the collection", self._check)

    def import_table(self, folder: Path, path: Path) -> None:
        def work(task: Task) -> tuple[TableImport, Update]:
            report = import_table(folder, path, task)
            now = {specimen.id: specimen for specimen in Collection(folder).specimens()}
            after = {
                number: {name: getattr(now[number], name) for name in fields}
                for number, fields in report.before.items()
            }
            return report, Update(after, exactly=True)

        def finish(result: tuple[TableImport, Update]) -> None:
            report, done = result
            if report.before:
                undo = Update(report.before, exactly=True)
                self._state.record(folder, "Import a table", done, undo)
            self._context.collection_changed.emit()
            self._tell([str(report), *report.problems])

        self._context.jobs.write(work, finish, Lane.SAVING)

    def export(self, folder: Path, choice: ExportChoice) -> None:
        descriptor = COMBINED if choice.descriptor_values else None

        def work(task: Task) -> list[str]:
            report = export_collection(folder, choice.path, choice.format_key, task, descriptor)
            return [str(report), *report.problems]

        self._run(choice.path, work)

    def share_zip(self, folder: Path, path: Path) -> None:
        def work(task: Task) -> list[str]:
            return [f"Wrote {counted(share_zip(folder, path, task), 'specimen')} to {path}."]

        self._run(path, work)

    def share_guide(self, folder: Path, path: Path) -> None:
        def work(task: Task) -> list[str]:
            check_outputs([path], [folder], suffix=SUFFIX)
            guide, notes = build_guide([folder], Recipe(), task, credit=Collection(folder).credit)
            write_guide(path, guide)
            return [f"Wrote a guide to {len(guide.forms):,} species to {path}.", *notes]

        self._run(path, work)

    def _action(self, text: str, on_folder: Callable[[Path], None], *keys: str) -> QAction:
        def run() -> None:
            if self._context.collection:
                on_folder(self._context.collection)

        return action(self._parent, text, run, keys)

    def _run(self, target: Path, work: Callable[[Task], list[str]]) -> None:
        self._context.jobs.submit((self, target), work, self._tell, lane=Lane.LONG)

    def _tell(self, lines: list[str]) -> None:
        """The first line says what was done, and any others what was amiss."""
        self._context.notify("\n".join(lines), Tone.DOUBT if lines[1:] else Tone.SUCCESS)

    def _check(self, folder: Path) -> None:
        def work(task: Task) -> list[str]:
            problems = check(Collection(folder), task)
            return [summary(Collection(folder), problems), *problems]

        self._run(folder, work)

    def _choose_table(self, folder: Path) -> None:
        kinds = "Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)"
        if path := ask_file(self._parent, "Import names and notes", kinds):
            self.import_table(folder, path)

    def _choose_export(self, folder: Path) -> None:
        if choice := ask_export(self._parent, folder.name):
            self.export(folder, choice)

    def _choose_zip(self, folder: Path) -> None:
        if path := ask_save_path(self._parent, "Share as a zip", folder.name, {".zip": "Zip"}):
            self.share_zip(folder, path)

    def _choose_guide(self, folder: Path) -> None:
        kinds = {SUFFIX: "Leafgui guide"}
        if path := ask_save_path(self._parent, "Share as a guide", folder.name, kinds):
            self.share_guide(folder, path)
