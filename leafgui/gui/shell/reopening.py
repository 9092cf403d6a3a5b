"""Remembering what is open, and opening it again at the next start."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from leafgui.gui.context import AppContext
from leafgui.gui.shell.workspaces import WORKSPACES
from leafgui.workflows.pages.session import Session

_KEY = "session"
_IDLE_MS = 2000


class SessionKeeper(QObject):
    """Saves on closing, and whenever all work is done in case the program is killed.

    Reopening forgets the session until then, so a picture that crashes Leafgui does so only once.
    """

    def __init__(self, parent: QObject, context: AppContext, workspace: Callable[[], str]) -> None:
        super().__init__(parent)
        self._context, self._workspace = context, workspace
        self._awaited: Session | None = None
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._save_if_idle)
        context.pictures.current_changed.connect(self.save_soon)

    def reopen(self) -> None:
        session = Session.from_text(self._context.recall(_KEY))
        self._context.preferences.remove(_KEY)
        self._context.preferences.sync()
        self._awaited = session
        if session.pages:
            self._context.jobs.submit(self, session.found_again, self._show)
        else:
            self._show(session)

    def save_soon(self) -> None:
        self._idle.start()

    def save(self) -> None:
        self._idle.stop()
        pictures = self._context.pictures
        shown = Session(tuple(pictures.pages), pictures.current, self._workspace())
        session = self._awaited if self._awaited and self._context.jobs.busy(self) else shown
        self._context.preferences.setValue(_KEY, session.to_text())

    def _save_if_idle(self) -> None:
        if self._context.jobs.busy():
            self.save_soon()
        else:
            self.save()

    def _show(self, session: Session) -> None:
        if session.workspace == "Measure":  # First, or Identify would start on the pages.
            self._context.workspace_wanted.emit(session.workspace)
        if session.pages:
            self._context.pictures.add(session.pages)
        if session.current:
            self._context.pictures.show(session.current)
        if session.workspace in WORKSPACES:
            self._context.workspace_wanted.emit(session.workspace)
