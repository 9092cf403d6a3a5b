"""Offering the model that would name the leaf on show better."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from leafgui.core.models import APPEARANCE_MODEL
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.basic import STRETCH, button, column, holding, label, link, row
from leafgui.storage import models
from leafgui.workflows.identify.invitation import invitation, missed_model

_MODEL = APPEARANCE_MODEL
_JOB = "model", _MODEL.key  # The Models dialog's too, so that there is only ever one download.
_DECLINED = f"declined_{_MODEL.key}"


class ModelOffer(QWidget):
    """The card keeps its height from offer to download to use, so nothing moves under the hand."""

    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state, self._context = state, state.context
        self.download = button("Download", self._download, "No picture leaves this computer")
        self.decline = button("Not now", partial(self._set_declined, True))
        self.cancel = button("Cancel", lambda: self._context.jobs.cancel(_JOB))
        self.use = button("Name again now", state.use_new_models)
        self.reminder = link(f"Get the {_MODEL.title}…", partial(self._set_declined, False))
        self._offer = _page(invitation(_MODEL), self.download, self.decline)
        self._waiting = _page(f"Getting the {_MODEL.title}. You can work on.", self.cancel)
        self._ready = _page(
            "The models have changed. These answers stay until you go to another picture.", self.use
        )
        self.card = QFrame(frameShape=QFrame.Shape.StyledPanel)
        self._pages = QStackedLayout(self.card)
        for page in (self._offer, self._waiting, self._ready):
            self._pages.addWidget(page)
        self.setLayout(column(self.card, row(self.reminder, STRETCH)))
        state.changed.connect(self._refresh)
        self._context.jobs.ended.connect(self._follow)
        self._context.jobs.progressed.connect(lambda progress: self._follow(progress.purpose))
        self._refresh()

    def _download(self) -> None:
        self._context.jobs.submit(
            _JOB,
            partial(models.download, _MODEL),
            lambda _: self._context.models_changed.emit(),
            lane=Lane.MODELS,
        )
        self._refresh()

    def _set_declined(self, declined: bool) -> None:
        self._context.preferences.setValue(_DECLINED, "yes" if declined else "")
        self._refresh()

    def _follow(self, purpose: object) -> None:
        """Not at once, since a job is said to end before its result is handed on."""
        if purpose == _JOB:
            QTimer.singleShot(0, self, self._refresh)

    def _page_due(self) -> QWidget | None:
        state, shown = self._state, self._state.shown
        if not shown.answer:
            return None
        if state.has_new_models:
            return self._ready
        if self._context.jobs.busy(_JOB) or self._context.jobs.busy("references"):
            # Only where it was offered: a card that came unasked would move the controls.
            return self._waiting if self.card.isVisibleTo(self) else None
        in_colour = any(leaf.cutout.in_colour for leaf in shown.together)
        return self._offer if in_colour and missed_model(state.search) else None

    def _refresh(self) -> None:
        page = self._page_due()
        quiet = page is self._offer and bool(self._context.recall(_DECLINED))
        if page:
            self._pages.setCurrentWidget(page)
        self.cancel.setEnabled(self._context.jobs.busy(_JOB))
        self.card.setVisible(page is not None and not quiet)
        self.reminder.setVisible(quiet)
        self.setVisible(page is not None)


def _page(text: str, *buttons: QWidget) -> QWidget:
    return holding(column(label(text, size=0.92), row(*buttons, STRETCH), margin=6, spacing=4))
