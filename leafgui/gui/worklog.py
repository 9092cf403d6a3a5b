"""What the user has done to each open page, with undo and redo."""

from collections.abc import Callable, Hashable, Mapping

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from leafgui.core.work import Work, carried_over
from leafgui.workflows.pages import Page


class Worklog(QObject):
    changed = Signal(object)
    """The set of pages whose work changed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._works: dict[Page | None, Work] = {}
        self._histories: dict[Page | None, QUndoStack] = {}

    def __getitem__(self, page: Page | None) -> Work:
        return self._works.get(page, Work())

    def reader(self) -> Callable[[Page], Work]:
        """Each page's work as it stands now, for a job to ask."""
        works = dict(self._works)
        return lambda page: works.get(page, Work())

    def history(self, page: Page | None) -> QUndoStack:
        if page not in self._histories:
            self._histories[page] = QUndoStack(self)
        return self._histories[page]

    def edit(
        self, page: Page, text: str, works: Mapping[Page, Work], gesture: Hashable = None
    ) -> None:
        """Change pages as one step in `page`'s history; steps of one gesture become one."""
        if changes := {each: new for each, new in works.items() if new != self[each]}:
            self.history(page).push(_Edit(self, text, changes, gesture))

    def put(self, works: Mapping[Page, Work]) -> None:
        self._works.update(works.items())
        self.changed.emit(set(works))


class _Edit(QUndoCommand):
    """It undoes only the fields that it changed, since other pages have histories of their own."""

    def __init__(
        self, worklog: Worklog, text: str, after: Mapping[Page, Work], gesture: Hashable
    ) -> None:
        super().__init__(text)
        self._worklog = worklog
        self._before = {page: worklog[page] for page in after}
        self._after = after
        self._gesture = gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._gesture != self._gesture:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._move(self._before, self._after)

    def undo(self) -> None:
        self._move(self._after, self._before)

    def _move(self, old: Mapping[Page, Work], new: Mapping[Page, Work]) -> None:
        self._worklog.put({p: carried_over(self._worklog[p], old[p], new[p]) for p in new})
