"""Offering a model where it would help with the picture on show."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QStackedLayout, QWidget

from leafgui.core.models import APPEARANCE_MODEL, TRACER_MODEL, Model
from leafgui.gui.correcting.pointer import Pointer
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, button, column, holding, label, link, row
from leafgui.gui.widgets.surfaces import Card
from leafgui.storage import models
from leafgui.workflows.identify.invitation import invitation, missed_model, tracer_invitation
from leafgui.workflows.pages.pages import Page


class ModelOffer(QWidget):
    """The card keeps its height from offer to download to use, so nothing moves under the hand."""

    def __init__(self, state: IdentifyState, model: Model[Any], text: str) -> None:
        super().__init__()
        self._model, self._declined = model, f"declined_{model.key}"
        self._job = "model", model.key  # The Models dialog's too, so there is only one download.
        self._state, self._context = state, state.context
        self.download = button("Download", self._download, "No picture leaves this computer")
        self.decline = link("Not now", partial(self._set_declined, True))
        self.decline.setSizePolicy(self.download.sizePolicy())
        self.cancel = button("Cancel", lambda: self._context.jobs.cancel(self._job))
        self.reminder = link(f"Get the {model.title}…", partial(self._set_declined, False))
        self._text = _small(text)
        self._offer = _page(self._text, self.download, self.decline)
        self._waiting = _page(_small(f"Getting the {model.title}. You can work on."), self.cancel)
        self._pages = QStackedLayout()
        self.card = Card(self._pages)
        self.card.body.setContentsMargins(*[theme.GAP] * 4)
        for page in (self._offer, self._waiting):
            self._pages.addWidget(page)
        self.setLayout(column(self.card, row(self.reminder, STRETCH)))
        state.changed.connect(self._refresh)
        self._context.jobs.ended.connect(self._follow)
        self._context.jobs.progressed.connect(lambda progress: self._follow(progress.purpose))
        self.hide()

    def _download(self) -> None:
        self._context.jobs.submit(
            self._job,
            partial(models.download, self._model),
            lambda _: self._context.models_changed.emit(),
            lane=Lane.MODELS,
        )
        self._refresh()

    def _set_declined(self, declined: bool) -> None:
        self._context.preferences.setValue(self._declined, "yes" if declined else "")
        self._refresh()

    def _follow(self, purpose: object) -> None:
        """Not at once, since a job is said to end before its result is handed on."""
        if purpose == self._job:
            QTimer.singleShot(0, self, self._refresh)

    def _page_due(self) -> QWidget | None:
        raise NotImplementedError

    def _refresh(self) -> None:
        page = self._page_due()
        quiet = page is self._offer and bool(self._context.recall(self._declined))
        if page:
            self._pages.setCurrentWidget(page)
        self.cancel.setEnabled(self._context.jobs.busy(self._job))
        self.card.setVisible(page is not None and not quiet)
        self.reminder.setVisible(quiet)
        self.setVisible(page is not None)


class AppearanceOffer(ModelOffer):
    def __init__(self, state: IdentifyState) -> None:
        super().__init__(state, APPEARANCE_MODEL, invitation(APPEARANCE_MODEL))
        self.use = button("Name again now", state.use_new_models)
        self._ready = _page(
            _small("The models have changed. These answers stay until you go to another picture."),
            self.use,
        )
        self._pages.addWidget(self._ready)

    def _page_due(self) -> QWidget | None:
        state, shown = self._state, self._state.shown
        if not shown.answer:
            return None
        if state.has_new_models:
            return self._ready
        if self._context.jobs.busy(self._job) or self._context.jobs.busy("references"):
            # Only where it was offered: a card that came unasked would move the controls.
            return self._waiting if self.card.isVisibleTo(self) else None
        in_colour = any(leaf.cutout.in_colour for leaf in shown.together)
        would_help = in_colour or (shown.analysis and shown.analysis.scene)
        return self._offer if would_help and missed_model(state.search) else None


class TracerOffer(ModelOffer):
    """Shown where the background is not plain, and wherever the user tries to trace."""

    def __init__(self, state: IdentifyState, pointer: Pointer) -> None:
        super().__init__(state, TRACER_MODEL, tracer_invitation(False))
        self._wanted_for: Page | None = None
        pointer.wanted.connect(self._insist)

    def _insist(self) -> None:
        self._wanted_for = self._state.page
        self._set_declined(False)

    def _page_due(self) -> QWidget | None:
        page, analysis = self._state.page, self._state.shown.analysis
        is_scene = bool(analysis and not analysis.segmentation.plain)
        if not (page and (is_scene or page == self._wanted_for)):
            return None
        if models.is_installed(TRACER_MODEL):
            return None
        self._text.setText(tracer_invitation(is_scene))
        return self._waiting if self._context.jobs.busy(self._job) else self._offer


def _small(text: str) -> QLabel:
    return label(text, size=theme.SMALL)


def _page(text: QLabel, *buttons: QWidget) -> QWidget:
    layout = row(text, column(*buttons, spacing=0), spacing=theme.GAP)
    layout.setStretch(0, 1)
    return holding(layout)
