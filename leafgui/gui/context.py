"""What all workspaces share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, QSettings, Signal
from PySide6.QtGui import QAction, QUndoGroup, QUndoStack
from PySide6.QtWidgets import QWidget

from leafgui.gui.jobs import Jobs
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.collection.catalogue import is_collection
from leafgui.storage.files import user_folder

if TYPE_CHECKING:
    from leafgui.gui.pictures.current_scale import CurrentScale
    from leafgui.gui.pictures.listing import Listing
    from leafgui.gui.pictures.pictures import Pictures
    from leafgui.gui.pictures.worklog import Worklog

_PREFERENCES_VERSION = 1


@dataclass(frozen=True)
class Notice:
    """Its first line shows, and the rest is behind Details."""

    text: str
    tone: Tone
    action: tuple[str, Callable[[], object]] | None = None
    """A button's title and what it does, such as Undo."""


class AppContext(QObject):
    """The jobs, the open pictures, the open collection and the user's preferences.

    What has to do with pictures is made on first use, since the window shows before the core loads.
    """

    noticed = Signal(str)
    """A doubt, in amber, which stays until it is dismissed."""
    succeeded = Signal(str)
    """Quiet, and fades."""
    failed = Signal(str)
    """In red, and stays."""
    notified = Signal(Notice)
    """Each of the above, and those of `notify`."""
    withdrawn = Signal(str)
    """The notice with this text no longer holds."""
    collection_changed = Signal()
    """Another collection is open, or the open one holds something else."""
    workspace_wanted = Signal(str)
    models_changed = Signal()
    """A model was installed or removed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        path = user_folder() / "preferences.ini"
        self.preferences = QSettings(str(path), QSettings.Format.IniFormat, self)
        self.preferences.setValue("version", _PREFERENCES_VERSION)
        self.noticed.connect(lambda text: self.notify(text, Tone.DOUBT))
        self.succeeded.connect(lambda text: self.notify(text, Tone.SUCCESS))
        self.failed.connect(lambda text: self.notify(text, Tone.FAILURE))
        self.jobs = Jobs(self)
        self.jobs.failed.connect(self.failed)
        self.undo = QUndoGroup(self)
        last = self.recall("collection")
        self.collection = Path(last) if last and is_collection(Path(last)) else None

    @cached_property
    def worklog(self) -> "Worklog":
        from leafgui.gui.pictures.worklog import Worklog

        worklog = Worklog(self, self.jobs)
        worklog.noticed.connect(self.noticed)
        worklog.failed.connect(self.failed)
        return worklog

    @cached_property
    def pictures(self) -> "Pictures":
        from leafgui.gui.pictures.pictures import Pictures

        return Pictures(self, self.jobs, self.worklog)

    @cached_property
    def scale(self) -> "CurrentScale":
        from leafgui.gui.pictures.current_scale import CurrentScale

        return CurrentScale(self, self.jobs, self.pictures, self.worklog)

    def notify(
        self, text: str, tone: Tone, action: tuple[str, Callable[[], object]] | None = None
    ) -> None:
        self.notified.emit(Notice(text, tone, action))

    def recall(self, key: str) -> str:
        return str(self.preferences.value(key, ""))

    def open_collection(self, folder: Path | None) -> None:
        self.collection = folder
        self.preferences.setValue("collection", str(folder or ""))
        self.collection_changed.emit()


class Workspace(QWidget):
    """A room of the window. Its actions are in the menus, and work only while it shows."""

    manual_page: str
    """F1 opens it, at the section that has the workspace's title if there is one."""
    has_page_state = False
    """Whether it finds the current page's regions itself, so that Identify rests meanwhile."""
    status_changed = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context = context
        self.menu_actions: dict[str, list[QAction]] = {}
        self.listing: Listing | None = None
        """Without one, the list of pictures is hidden."""
        self.status = ""

    def show_status(self, status: str) -> None:
        self.status = status
        self.status_changed.emit()

    def history(self) -> QUndoStack:
        """What Undo and Redo act on."""
        return self.context.worklog.history(self.context.pictures.current if self.listing else None)

    def subject(self) -> str:
        """What the window's title names."""
        if self.listing:
            return self.context.pictures.current.title if self.context.pictures.current else ""
        return self.context.collection.name if self.context.collection else ""

    def set_current(self, current: bool) -> None:
        """The user has gone to this workspace, or to another."""

    def take_focus(self) -> None:
        """Put the keyboard where the workspace's own keys work."""
        self.setFocus()

    def take_drop(self, data: QMimeData) -> bool:
        """Whether it has used what was dropped, which is otherwise opened as pictures."""
        return False
