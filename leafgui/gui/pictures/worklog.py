"""What the user has done to each open page, saved as it is done, with undo and redo.

Changes are saved, and never whole works, since another window may have the same picture open.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from leafgui import LeafguiError
from leafgui.core.geometry.region import Region
from leafgui.core.task import Task
from leafgui.core.work.orientation import turned
from leafgui.core.work.work import Work, carried_over
from leafgui.gui.jobs import Jobs, Lane
from leafgui.storage.work.keys import Load, PageKey, Pixels
from leafgui.storage.work.store import find_work, read_work, take_damage_report, write_works
from leafgui.workflows.pages.pages import Outcome, Page, each_page
from leafgui.workflows.pages.saved_work import WorkOf, key_of, saved_work
from leafgui.workflows.wording import counted


@dataclass(frozen=True)
class _Change:
    key: PageKey
    old: Work
    new: Work
    regions: Sequence[Region] = ()
    is_undo: bool = False

    def made_to(self, work: Work | None) -> Work:
        if work is None:
            return self.new
        return carried_over(work, self.old, self.new, self.regions, yielding=self.is_undo)


class Worklog(QObject):
    changed = Signal(object)
    """The set of pages whose work changed."""
    noticed = Signal(str)
    failed = Signal(str)

    def __init__(self, parent: QObject, jobs: Jobs) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._keys: dict[Page | None, PageKey] = {}
        self._works: dict[PageKey, Work] = {}
        self._twins: dict[str, set[PageKey]] = defaultdict(set)
        """By their digest, the keys that share their pixels, and so their work."""
        self._unsaved: list[_Change] = []
        self._unread: set[PageKey] = set()
        self._syncing = False
        self._damage = ""
        self._histories: dict[Page | None, QUndoStack] = {}
        jobs.ended.connect(self._report_damage)

    def __getitem__(self, page: Page | None) -> Work:
        return self._works[self._keys[page]] if page in self._keys else Work()

    def known(self, page: Page) -> tuple[PageKey, Work] | None:
        """A page's key and work, if the window has read them."""
        return (self._keys[page], self[page]) if page in self._keys else None

    def reader(self) -> WorkOf:
        """Each page's work, for a job to ask: what is saved, unless the window has newer."""
        unsaved = {each.key.pixels().digest: each.key for each in self._unsaved}
        works = dict(self._works)

        def work_of(page: Page, load: Load | None = None) -> Work:
            if not works:
                return saved_work(page, load)
            key = key_of(page)
            pixels = key.pixels(load)
            if twin := unsaved.get(pixels.digest):
                return turned(works[twin], twin.pixels().frame.orientation, pixels.frame)
            return find_work(key) or works.get(key, Work())

        return work_of

    def learn(self, page: Page, key: PageKey, stored: Work) -> None:
        """Take in what a job read from the disk, which a change made here may have overtaken."""
        twins = self._twins[key.pixels().digest]
        overtaken = any(self._works[twin] != stored for twin in twins)
        twins.add(key)
        self._keys[page] = key
        self._works.setdefault(key, stored)
        if overtaken:
            self.catch_up(page)

    def catch_up(self, page: Page | None) -> None:
        """Take in what other windows have done to a page."""
        if page in self._keys:
            self._unread.add(self._keys[page])
            self._sync()

    def once_known(
        self, pages: Sequence[Page], shown: Page, then: Callable[[Mapping[Page, Pixels]], object]
    ) -> None:
        """Read pages as they are now, so that they can be edited. `then` gets the readable ones."""
        pages = list(pages)

        def read_one(page: Page) -> tuple[PageKey, Work]:
            key = key_of(page)
            key.pixels()
            return key, read_work(key)

        def read(task: Task) -> list[Outcome[tuple[PageKey, Work]]]:
            return list(each_page(pages, read_one, "Reading", task))

        def learn(outcomes: list[Outcome[tuple[PageKey, Work]]]) -> None:
            known = {each.page: each.value for each in outcomes if each.value}
            for page, (key, stored) in known.items():
                # The canvas goes on showing the file as it was loaded.
                if page != shown or page not in self._keys:
                    self.learn(page, key, stored)
            self._show_stored({k: work for p, (k, work) in known.items() if p != shown})
            then({page: key.pixels() for page, (key, _) in known.items()})

        self._jobs.submit(object(), read, learn, lane=Lane.REFERENCES)

    def history(self, page: Page | None) -> QUndoStack:
        if page not in self._histories:
            self._histories[page] = QUndoStack(self)
        return self._histories[page]

    def undoer(self, page: Page) -> Callable[[], None]:
        """What takes back a page's latest step, and no other, however much is done meanwhile."""
        history = self.history(page)
        edit = history.command(history.index() - 1)
        if isinstance(edit, _PageEdit):
            return partial(edit.step.set_done, False, None)
        return lambda: None

    def edit(
        self,
        page: Page,
        text: str,
        works: Mapping[Page, Work],
        gesture: Hashable = None,
        regions: Mapping[Page, Sequence[Region]] = {},
    ) -> None:
        """Change pages as one step, which can be undone from `page` or from any of them.

        Steps of one gesture become one. A new label replaces any that another window has put on
        the same one of its page's `regions`.
        """
        pages = [p for p, new in works.items() if p in self._keys and new != self[p]]
        if pages:
            before = {self._keys[p]: self[p] for p in pages}
            step = _UndoStep(self, before, {self._keys[p]: works[p] for p in pages})
            on = {self._keys[p]: regions.get(p, ()) for p in pages}
            self._make(_Change(key, before[key], new, on[key]) for key, new in step.after.items())
            for each in dict.fromkeys([page, *pages]):
                self.history(each).push(_PageEdit(text, step, gesture))
                step.histories.append(self.history(each))

    def edit_recipes(self, page: Page, text: str, pages: Iterable[Page], **changes: Any) -> None:
        """Make the same change to the recipes of known pages."""
        works = {p: replace(self[p], recipe=replace(self[p].recipe, **changes)) for p in pages}
        self.edit(page, f"{text} of {counted(len(works), 'picture')}", works)

    def move(self, old: Mapping[PageKey, Work], new: Mapping[PageKey, Work], is_undo: bool) -> None:
        """Undo or redo a step, and keep all else that was done to its pages since."""
        wanted = (_Change(key, old[key], new[key], is_undo=is_undo) for key in new)
        self._make(
            replace(each, old=self._works[each.key], new=each.made_to(self._works[each.key]))
            for each in wanted
        )

    def save_now(self) -> None:
        """For the last moment, when no job can report a failure any more."""
        self._jobs.wait_for_writes(Lane.SAVING)
        _write(self._unsaved)
        self._unsaved = []

    def _make(self, changes: Iterable[_Change]) -> None:
        changes = list(changes)
        self._unsaved = [*self._unsaved, *changes]
        self._sync()
        self._show({change.key: change.new for change in changes})

    def _show(self, works: Mapping[PageKey, Work]) -> None:
        if changed := {key: work for key, work in works.items() if work != self._works[key]}:
            self._works |= changed
            self.changed.emit({page for page, key in self._keys.items() if key in changed})

    def _show_stored(self, works: Mapping[PageKey, Work]) -> None:
        overtaken = {change.key for change in self._unsaved}
        self._show({key: work for key, work in works.items() if key not in overtaken})

    def _sync(self) -> None:
        """Save what is not saved yet, and read back what it comes to with other windows' work."""
        if self._syncing or not (self._unsaved or self._unread):
            return
        changes, keys = self._unsaved, self._unread
        keys.update(*(self._twins[change.key.pixels().digest] for change in changes))
        self._syncing, self._unread = True, set()

        def write(_: Task) -> dict[PageKey, Work] | LeafguiError:
            try:
                _write(changes)
                return {key: work for key in keys if (work := find_work(key))}
            except LeafguiError as error:
                return error

        def finish(stored: dict[PageKey, Work] | LeafguiError) -> None:
            self._syncing = False
            if not isinstance(stored, LeafguiError):
                saved = set(map(id, changes))
                self._unsaved = [each for each in self._unsaved if id(each) not in saved]
                self._sync()
                self._show_stored(stored)
            elif self._unsaved is not changes:
                self._sync()
            elif changes:
                advice = "It is kept while the window is open, and saved with your next change."
                self.failed.emit(f"Your last change is not saved. {stored} {advice}")

        self._jobs.write(write, finish, Lane.SAVING)

    def _report_damage(self) -> None:
        """Any job may have found it. Work that the file has lost is saved again from here."""
        if (report := take_damage_report()) and report != self._damage:
            self._damage = report
            self.noticed.emit(report)
            self._make(_Change(k, work, work) for k, work in self._works.items() if work != Work())


def _write(changes: Sequence[_Change]) -> None:
    by_key = defaultdict(list)
    for change in changes:
        by_key[change.key].append(change)
    if by_key:
        write_works({key: partial(_revised, each) for key, each in by_key.items()})


def _revised(changes: Sequence[_Change], stored: Work | None) -> Work:
    work = changes[0].made_to(stored)
    for change in changes[1:]:
        work = change.made_to(work)
    return work


@dataclass(eq=False)
class _UndoStep:
    """One edit, which stands in the history of every page that it changed."""

    worklog: Worklog
    before: Mapping[PageKey, Work]
    after: Mapping[PageKey, Work]
    histories: list[QUndoStack] = field(default_factory=list)
    done: bool = True

    def set_done(self, done: bool, asking: QUndoCommand | None) -> None:
        """The other histories follow, where this step is their next."""
        if done == self.done:
            return
        self.done = done
        old, new = (self.before, self.after) if done else (self.after, self.before)
        self.worklog.move(old, new, is_undo=not done)
        for history in self.histories:
            edit = history.command(history.index() if done else history.index() - 1)
            if isinstance(edit, _PageEdit) and edit.step is self and edit is not asking:
                history.setIndex(history.index() + (1 if done else -1))


class _PageEdit(QUndoCommand):
    def __init__(self, text: str, step: _UndoStep, gesture: Hashable) -> None:
        super().__init__(text)
        self.step = step
        self._gesture = gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _PageEdit) or other._gesture != self._gesture:
            return False
        if other.step.after.keys() != self.step.after.keys():
            return False
        before, after = other.step.before, other.step.after
        self.step.after = {k: carried_over(self.step.after[k], before[k], after[k]) for k in after}
        return True

    def redo(self) -> None:
        self.step.set_done(True, self)

    def undo(self) -> None:
        self.step.set_done(False, self)
