"""What the user has done to each open page, saved as it is done, with undo and redo."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from leafgui.core.errors import LeafguiError
from leafgui.core.task import Task
from leafgui.core.work import Work, carried_over
from leafgui.gui.jobs import Jobs, Lane
from leafgui.storage.work import PageKey, write_works
from leafgui.workflows.pages import Outcome, Page, each_page
from leafgui.workflows.review import key_of, saved_work


class Worklog(QObject):
    changed = Signal(object)
    """The set of pages whose work changed."""

    def __init__(self, parent: QObject, jobs: Jobs) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._keys: dict[Page | None, PageKey] = {}
        self._works: dict[PageKey, Work] = {}
        self._unsaved: dict[PageKey, Work] = {}
        self._histories: dict[Page | None, QUndoStack] = {}

    def __getitem__(self, page: Page | None) -> Work:
        return self._works[self._keys[page]] if page in self._keys else Work()

    def reader(self) -> Callable[[Page], Work]:
        """Each page's work as it stands now, for a job to ask."""
        return partial(saved_work, newer=dict(self._works))

    def learn(self, page: Page, key: PageKey, stored: Work) -> None:
        """Take in what a job read from the disk. What is here already is at least as new."""
        self._keys[page] = key
        self._works.setdefault(key, stored)

    def once_known(self, pages: Sequence[Page], then: Callable[[], object]) -> None:
        """Read the stored work of pages that have not been opened, so that they can be edited."""
        unknown = [page for page in pages if page not in self._keys]

        def learn(outcomes: list[Outcome[tuple[PageKey, Work]]]) -> None:
            for outcome in outcomes:
                if outcome.value:
                    self.learn(outcome.page, *outcome.value)
            then()

        def read(task: Task) -> list[Outcome[tuple[PageKey, Work]]]:
            return list(each_page(unknown, lambda p: (key_of(p), saved_work(p)), "Reading", task))

        self._jobs.submit(object(), read, learn, lane=Lane.REFERENCES)

    def history(self, page: Page | None) -> QUndoStack:
        if page not in self._histories:
            self._histories[page] = QUndoStack(self)
        return self._histories[page]

    def edit(
        self, page: Page, text: str, works: Mapping[Page, Work], gesture: Hashable = None
    ) -> None:
        """Change pages as one step in `page`'s history; steps of one gesture become one."""
        changes = {p: new for p, new in works.items() if p in self._keys and new != self[p]}
        if changes:
            self.history(page).push(_Edit(self, text, changes, gesture))

    def put(self, works: Mapping[Page, Work]) -> None:
        by_key = {self._keys[page]: work for page, work in works.items()}
        self._works |= by_key
        self._unsaved |= by_key
        self.save()
        self.changed.emit({page for page, key in self._keys.items() if key in by_key})

    def save(self) -> None:
        """Write what is not on the disk yet, which includes whatever failed to get there before."""
        works = dict(self._unsaved)

        def write(_: Task) -> None:
            try:
                write_works(works)
            except LeafguiError as error:
                advice = "It is kept while the window is open, and saved with your next change."
                raise LeafguiError(f"Your last change is not saved. {error} {advice}") from error

        def saved(_: None) -> None:
            self._unsaved = {k: work for k, work in self._unsaved.items() if work != works.get(k)}

        if works:
            self._jobs.write(write, saved, Lane.SAVING)

    def save_now(self) -> None:
        """For the last moment, when no job can report a failure any more."""
        self._jobs.wait_for_writes(Lane.SAVING)
        if self._unsaved:
            write_works(self._unsaved)
            self._unsaved = {}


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
