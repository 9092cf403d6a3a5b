"""The open pictures, and the one that is being looked at."""

from collections.abc import Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from leafgui.core.calibration.sheet import find_sheet
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work
from leafgui.gui.canvas.marks import Backdrop
from leafgui.gui.jobs import Jobs
from leafgui.gui.pictures.listing import Listing
from leafgui.gui.pictures.page_row import PageRow
from leafgui.gui.pictures.worklog import Worklog
from leafgui.gui.widgets.bridge import to_image
from leafgui.gui.widgets.rows import Index
from leafgui.gui.widgets.thumbnails import Thumbnails
from leafgui.storage.images.loader import load_thumbnail
from leafgui.storage.work.keys import PageKey
from leafgui.storage.work.store import read_work
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import key_of

_THUMBNAIL_PX = 96
_RELIST_MS = 300


@dataclass(frozen=True, eq=False)
class LoadedPage:
    page: Page
    picture: Picture
    backdrop: Backdrop
    key: PageKey
    stored: Work

    @classmethod
    def of(cls, page: Page) -> "LoadedPage":
        key, picture = key_of(page), page.load()
        # Hashing takes the other core, while this one makes what showing and searching start with.
        with ThreadPoolExecutor(1) as beside:
            hashed = beside.submit(key.pixels, lambda: picture)
            backdrop = Backdrop.of(picture)
            find_sheet(picture)
            hashed.result()
        return cls(page, picture, backdrop, key, read_work(key))


class Pictures(QAbstractListModel):
    """`pages` are all that are open, and `shown` those that the listing lets through."""

    current_changed = Signal()
    """Another page is current, or the current one has loaded or failed."""
    pages_changed = Signal()
    notes_changed = Signal()
    """Rows need repainting. On `dataChanged`, a list would lay out every one of them again."""

    def __init__(self, parent: QObject, jobs: Jobs, worklog: Worklog) -> None:
        super().__init__(parent)
        self.pages: list[Page] = []
        self.shown: list[Page] = []
        self.selected: list[Page] = []
        self.current: Page | None = None
        self.loaded: LoadedPage | None = None
        self.errors: dict[Page, str] = {}
        self._listing = Listing()
        self._jobs = jobs
        self._worklog = worklog
        self._thumbnails = Thumbnails(self, jobs, _thumbnail, after=("load", "analyse"))
        self._thumbnails.arrived.connect(self.notes_changed)
        self._thumbnails.failed.connect(self.fail)
        self._soon = QTimer(self, singleShot=True, interval=_RELIST_MS)
        self._soon.timeout.connect(self.relist)

    @property
    def recipe(self) -> Recipe:
        """The current page's."""
        return self._worklog[self.current].recipe

    def edit_recipe(self, text: str, recipe: Recipe, gesture: Hashable = None) -> None:
        """Change the current page's recipe, as a step that Undo calls `text`."""
        if page := self.current:
            work = replace(self._worklog[page], recipe=recipe)
            self._worklog.edit(page, text, {page: work}, gesture)

    def edit_recipes(self, pages: Sequence[Page], text: str, **changes: Any) -> None:
        """Make the same change to many pictures' recipes, as one step to undo."""
        log = self._worklog
        if page := self.current:
            log.once_known(pages, page, partial(log.edit_recipes, page, text, **changes))

    def add(self, pages: Sequence[Page]) -> None:
        """Add those that are not open yet, and show the first."""
        self.pages = [*dict.fromkeys([*self.pages, *pages])]
        self.relist()
        self.show(pages[0])
        self.pages_changed.emit()

    def close(self, pages: Iterable[Page]) -> None:
        closing = set(pages)
        place = self.shown.index(self.current) if self.current in self.shown else 0
        nearest = self.shown[place:] + self.shown[:place][::-1] + self.pages
        self.pages = [page for page in self.pages if page not in closing]
        self.show(next((page for page in nearest if page not in closing), None))
        self.relist()
        self.pages_changed.emit()

    def show(self, page: Page | None) -> None:
        self.current, self.loaded = page, None
        self._jobs.cancel("load")
        if page:
            self.errors.pop(page, None)
            self._jobs.submit(
                "load",
                lambda _: LoadedPage.of(page),
                self._arrive,
                lambda why: self.fail(page, why),
            )
        self.current_changed.emit()

    def fail(self, page: Page, message: str) -> None:
        self.errors[page] = message
        self.relist_soon()
        if page == self.current and not self.loaded:
            self.current_changed.emit()

    def set_listing(self, listing: Listing) -> None:
        self._listing = listing
        self.relist()

    def relist_soon(self) -> None:
        """For changes that come in floods."""
        self.notes_changed.emit()
        if not self._soon.isActive():
            self._soon.start()

    def relist(self) -> None:
        shown = self._listing.arrange(self.pages, self.errors)
        if shown != self.shown:
            self.layoutAboutToBeChanged.emit()
            rows, old = {page: row for row, page in enumerate(shown)}, self.persistentIndexList()
            moved = [rows.get(self.shown[index.row()], -1) for index in old]
            self.shown = shown
            self.changePersistentIndexList(old, [self.index(row) for row in moved])
            self.layoutChanged.emit()
        self.notes_changed.emit()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        page = self.shown[index.row()]
        listing, image = self._listing, self._thumbnails.get(page)
        if error := self.errors.get(page, "").removeprefix(f"{page.file}: "):
            return PageRow(page.title, error, image=image, warning=True).data(role)
        note, warning = listing.note(page)
        signs = listing.signs(page)
        row = PageRow(page.title, note, "", image, listing.latin_notes, warning, signs=signs)
        return row.data(role)

    def _arrive(self, loaded: LoadedPage) -> None:
        self._worklog.learn(loaded.page, loaded.key, loaded.stored)
        self.loaded = loaded
        self.current_changed.emit()


def _thumbnail(page: Page) -> QImage:
    return to_image(load_thumbnail(page.file, page.number, _THUMBNAIL_PX))
