"""Installing and removing the optional models."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from leafgui.core.models import MODELS, Model
from leafgui.core.task import Task
from leafgui.gui.context import AppContext
from leafgui.gui.jobs import Lane, Progress
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, button, column, label, row
from leafgui.gui.widgets.dialogs import ask_folder
from leafgui.gui.widgets.surfaces import Badge, Card
from leafgui.gui.widgets.theme import Tone
from leafgui.storage import models

_ADVICE = "Leafgui works without these. They run on this computer, and no picture leaves it."


class ModelsDialog(QDialog):
    """A download goes on when the dialog is closed."""

    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent)
        self.setWindowTitle("Models")
        self.setMinimumWidth(600)
        self.cards = {key: ModelCard(model, context) for key, model in MODELS.items()}
        close = button("Close", self.accept)
        head = label("Optional models", role="title"), label(_ADVICE, role="quiet")
        parts = *head, *self.cards.values(), STRETCH, row(STRETCH, close)
        self.setLayout(column(*parts, margin=theme.WIDE, spacing=theme.MARGIN))
        close.setDefault(True)

    def present(self) -> None:
        for card in self.cards.values():
            card.refresh()
        self.show()
        self.activateWindow()


class ModelCard(Card):
    """What one model is for, whether it is installed, and the ways to change that."""

    def __init__(self, model: Model[Any], context: AppContext) -> None:
        super().__init__()
        self._model, self._context, self._job = model, context, ("model", model.key)
        self.state, self.problem = Badge(), label(role="failure")
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.download = button(
            "Download",
            lambda: self._change(partial(models.download, model)),
            "From Hugging Face",
            icon="download",
            primary=True,
        )
        self.install = button("Install from a folder…", self._choose_folder)
        self.remove = button("Remove", lambda: self._change(lambda _: models.remove(model)))
        self.cancel = button("Cancel", lambda: context.jobs.cancel(self._job))
        title = label(model.title.capitalize(), role="heading", wrap=False)
        self.body.addLayout(
            column(
                row(title, STRETCH, self.state),
                label(model.purpose),
                label(f"{model.repository}, {model.size_mb} MB", role="quiet"),
                row(self.download, self.install, self.remove, STRETCH),
                row(self.bar, self.cancel),
                self.problem,
                spacing=theme.GAP,
            )
        )
        context.jobs.progressed.connect(self._advance)
        context.jobs.ended.connect(self._follow)

    def refresh(self) -> None:
        installed, busy = models.is_installed(self._model), self._context.jobs.busy(self._job)
        carried = models.is_carried(self._model)
        state = "Installed with the app" if carried else "Installed"
        self.state.show_text(
            *((state, Tone.SUCCESS) if installed else ("Not installed", Tone.PLAIN))
        )
        self.download.setVisible(not installed)
        self.install.setVisible(not installed)
        self.remove.setVisible(installed and not carried)
        self.download.setEnabled(not busy)
        self.install.setEnabled(not busy)
        self.remove.setEnabled(not busy)
        self.bar.setVisible(busy)
        self.cancel.setVisible(busy)
        self.problem.setVisible(bool(self.problem.text()))

    def _choose_folder(self) -> None:
        title = f"Choose the folder that holds {self._model.repository}"
        if folder := ask_folder(self, title):
            self._change(partial(models.install_from, self._model, folder))

    def _change(self, work: Callable[[Task], None]) -> None:
        self._context.jobs.submit(
            self._job, work, self._changed, self._failed, on_cancel=self.refresh, lane=Lane.MODELS
        )
        self.problem.clear()
        self.bar.setRange(0, 0)
        self.refresh()

    def _advance(self, progress: Progress) -> None:
        if progress.purpose == self._job:
            self.bar.setRange(0, progress.total)
            self.bar.setValue(progress.done)
            self.refresh()

    def _follow(self, ended: object) -> None:
        """Identify's offer may have started the job, and then hears of its end in our place."""
        if ended == self._job:
            self.refresh()

    def _changed(self, _: None) -> None:
        outcome = "installed" if models.is_installed(self._model) else "removed"
        message = f"The {self._model.title} is {outcome}."
        if models.is_carried(self._model):
            message = f"Your copy of the {self._model.title} is removed. The app's stays in use."
        self._report(message, Tone.SUCCESS)
        self._context.models_changed.emit()

    def _failed(self, problem: str) -> None:
        self.problem.setText(problem)
        self._report(problem, Tone.FAILURE)

    def _report(self, message: str, tone: Tone) -> None:
        self.refresh()
        if not self.isVisible():
            self._context.notify(message, tone)
