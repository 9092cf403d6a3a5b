"""Remembering what is open, and opening it again at the next start."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from leafgui.gui.context import AppContext
from leafgui.gui.shell.workspaces import WORKSPACES
from leafgui.workflows.pages.session import Session

_KEY = "session"
_IDLE_MS = 2000


class SessionKeeper(QObject):
    """Saves on closing, and whenever all work is done in case the program is killed.

    Reopening forgets the session until then, so a picture that crashes Leafgui does so only once.
    """

    reopened = Signal()

    def __init__(
        self,
        parent: QObject,
        context: AppContext,
        workspace: Callable[[], str],
        when_ready: Callable[[str, Callable[[], object]], None],
    ) -> None:
        super().__init__(parent)
        self._context, self._workspace, self._when_ready = context, workspace, when_ready
        self._awaited: Session | None = None
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._save_if_idle)
        context.pictures.current_changed.connect(self.save_soon)

    def reopen(self) -> None:
        session = Session.from_text(self._context.recall(_KEY))
        self._context.preferences.remove(_KEY)
        self._context.preferences.sync()
        self._awaited = session
        title = session.workspace if session.workspace in WORKSPACES else "Identify"
        self._when_ready(title, lambda: self._find(session))

    def save_soon(self) -> None:
        self._idle.start()

    def save(self) -> None:
        self._idle.stop()
        pictures = self._context.pictures
        shown = Session(tuple(pictures.pages), pictures.current, self._workspace())
        self._context.preferences.setValue(_KEY, (self._awaited or shown).to_text())

    def _save_if_idle(self) -> None:
        if self._context.jobs.busy():
            self.save_soon()
        else:
            self.save()

    def _find(self, session: Session) -> None:
        def fail(problem: str) -> None:
            self._awaited = None
            self._context.failed.emit(problem)

        if session.pages:
            self._context.jobs.submit(self, session.found_again, self._show, fail)
        else:
            self._show(session)

    def _show(self, session: Session) -> None:
        self._awaited = None
        # The user may have opened a picture meanwhile, or gone to another workspace.
        opened = self._context.pictures.current
        title = session.workspace if self._workspace() == "Identify" and not opened else ""
        if title == "Measure":  # First, or Identify would start on the pages.
            self._context.workspace_wanted.emit(title)
        if session.pages:
            self._context.pictures.add(session.pages)
        if current := opened or session.current:
            self._context.pictures.show(current)
        if title in WORKSPACES:
            self._context.workspace_wanted.emit(title)
        self.reopened.emit()
