"""Installing and removing the appearance model."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from leafgui.core.task import Task
from leafgui.gui.context import AppContext
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.basic import action
from leafgui.storage.models import appearance

_INSTALLED = "The appearance model now helps wherever both leaves are in colour."


class AppearanceMenu(QMenu):
    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__("&Appearance model", parent)
        self._context = context
        self.download = action(
            self,
            "&Download it from Hugging Face (88 MB)",
            lambda: self._change(appearance.download, _INSTALLED),
        )
        self._choose = action(self, "Install it from a &folder…", self._install)
        self._remove = action(
            self,
            "&Remove it",
            lambda: self._change(lambda _: appearance.remove(), "The appearance model is removed."),
        )
        self.addActions([self.download, self._choose, self._remove])
        self.aboutToShow.connect(self._refresh)

    def _refresh(self) -> None:
        installed = appearance.is_installed()
        self.download.setEnabled(not installed and not self._context.jobs.busy("appearance"))
        self._choose.setEnabled(self.download.isEnabled())
        self._remove.setEnabled(installed)

    def _install(self) -> None:
        title = "Choose the folder that holds facebook/dinov2-small"
        if folder := QFileDialog.getExistingDirectory(self.parentWidget(), title):
            self._change(lambda task: appearance.install_from(Path(folder), task), _INSTALLED)

    def _change(self, work: Callable[[Task], object], outcome: str) -> None:
        def done(_: object) -> None:
            self._context.noticed.emit(outcome)
            self._context.appearance_changed.emit()

        self._context.jobs.submit("appearance", work, done, lane=Lane.LONG)
