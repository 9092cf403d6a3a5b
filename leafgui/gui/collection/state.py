"""What the Collection workspace shows, and the edits made in it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from leafgui.core.task import Task
from leafgui.gui.context import AppContext
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.workflows.collection.browse import Contents, SearchResult
from leafgui.workflows.collection.edit import Delete, Edit, Restore
from leafgui.workflows.collection.misnamed import possibly_misnamed
from leafgui.workflows.wording import counted


class CollectionState(QObject):
    changed = Signal()
    turned = Signal()
    """`shown` now answers another search or choice of species."""

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self.history = QUndoStack(self)
        self.contents: Contents | None = None
        self.problem = ""
        self.shown = SearchResult()
        self.search = ""
        self.species: str | None = None
        self.only_misnamed = False
        self.misnamed: dict[int, str | None] | None = None
        """As `possibly_misnamed` gives them; None until they have been looked for."""
        self._folder: Path | None = None
        self._asked: tuple[object, ...] = ()

    def reload(self) -> None:
        if self.context.collection != self._folder:
            self._folder, self.species, self.only_misnamed = self.context.collection, None, False
            self.history.clear()
            self._fail("")
        if folder := self._folder:
            last_id = self.contents.last_id if self.contents else None

            def read(_: Task) -> tuple[Contents, list[int]]:
                contents = Contents.read(folder)
                newer = [s.id for s in contents.specimens if last_id is not None and s.id > last_id]
                return contents, newer

            self.context.jobs.submit((self, "read"), read, lambda r: self._loaded(*r), self._fail)

    def reload_if_stale(self) -> None:
        """Another program may have written to the collection."""
        if self.contents and self.contents.is_stale():
            self.context.collection_changed.emit()

    def set_search(self, text: str) -> None:
        self.search = text
        self._narrow()

    def show_species(self, species: str | None) -> None:
        self.species, self.only_misnamed = species, False
        self._narrow()

    def show_misnamed(self) -> None:
        self.species, self.only_misnamed = None, True
        self._find_misnamed()
        self._narrow()

    def edit(self, title: str, edit: Edit, then: Callable[[], object] = lambda: None) -> None:
        """It enters the history only once it is saved."""
        if not (folder := self._folder):
            return

        def saved(undo: Edit) -> None:
            self.record(folder, title, edit, undo)
            then()

        self._write(folder, edit, saved)

    def edit_each(
        self,
        title: str,
        specimens: Sequence[Specimen],
        make: Callable[[list[int]], Edit],
        done: str = "Changed",
    ) -> None:
        """`done` is the verb of the notice that offers to undo a change to several."""

        def offer_undo() -> None:
            if len(specimens) > 1:
                text = f"{done} {counted(len(specimens), 'specimen')}."
                self.context.notify(text, Tone.SUCCESS, ("Undo", self._undoer()))

        if specimens:
            self.edit(title, _ForEach(specimens, make), offer_undo)

    def record(self, folder: Path, title: str, done: Edit, undo: Edit) -> None:
        if folder == self._folder:
            self.history.push(_MadeEdit(title, partial(self._write, folder), done, undo))

    def _undoer(self) -> Callable[[], None]:
        """Undoes the latest edit, but never one that is made after it."""
        history = self.history
        place = history.index() - 1
        latest = history.command(place)

        def undo() -> None:
            if history.index() - 1 == place and history.command(place) is latest:
                history.undo()

        return undo

    def _write(
        self, folder: Path, edit: Edit, then: Callable[[Edit], object] = lambda _: None
    ) -> None:
        def finish(undo: Edit) -> None:
            then(undo)
            self.context.collection_changed.emit()

        self.context.jobs.write(lambda _: edit.apply(Collection(folder)), finish, Lane.SAVING)

    def _loaded(self, contents: Contents, newer: list[int]) -> None:
        if newer:  # Wherever they were added from, Undo takes them out again.
            title = f"Add {counted(len(newer), 'specimen')}"
            self.record(contents.collection.folder, title, Restore(newer), Delete(newer))
        self.contents, self.problem = contents, ""
        if self.species not in contents.counts:
            self.species = None
        if self.only_misnamed:
            self._find_misnamed()
        else:
            self.context.jobs.cancel((self, "misnamed"))
            self.misnamed = None
        self._narrow()

    def _fail(self, problem: str) -> None:
        self.contents, self.shown, self.misnamed, self.problem = None, SearchResult(), None, problem
        for purpose in ("read", "shown", "misnamed"):
            self.context.jobs.cancel((self, purpose))
        self.changed.emit()

    def _find_misnamed(self) -> None:
        def found(misnamed: dict[int, str | None]) -> None:
            self.misnamed = misnamed
            self._narrow()

        def give_up(problem: str = "") -> None:
            if problem:
                self.context.failed.emit(problem)
            if self.only_misnamed:
                self.show_species(None)

        if contents := self.contents:
            work = partial(possibly_misnamed, contents.collection, contents.specimens)
            self.context.jobs.submit(
                (self, "misnamed"), work, found, give_up, on_cancel=give_up, lane=Lane.REFERENCES
            )

    def _narrow(self) -> None:
        asked = self._folder, self.search, self.species, self.only_misnamed

        def show(shown: SearchResult) -> None:
            self.shown = shown
            self.changed.emit()
            if asked != self._asked:
                self._asked = asked
                self.turned.emit()

        if self.contents:
            only = list(self.misnamed or ()) if self.only_misnamed else None
            make = partial(SearchResult.of, self.contents, self.search, self.species, only)
            self.context.jobs.submit((self, "shown"), lambda _: make(), show)


class _ForEach:
    """Puts off going through a selection, which may be huge, until it is on a worker's thread."""

    def __init__(self, specimens: Sequence[Specimen], make: Callable[[list[int]], Edit]) -> None:
        self._specimens, self._make = specimens, make

    def apply(self, collection: Collection) -> Edit:
        return self._make([specimen.id for specimen in self._specimens]).apply(collection)


class _MadeEdit(QUndoCommand):
    """An edit that has been made already."""

    def __init__(self, title: str, write: Callable[[Edit], None], done: Edit, undo: Edit) -> None:
        super().__init__(title)
        self._write, self._done, self._undo = write, done, undo
        self._undone = False

    def undo(self) -> None:
        self._undone = True
        self._write(self._undo)

    def redo(self) -> None:
        if self._undone:
            self._write(self._done)
