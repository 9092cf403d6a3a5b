"""The open pictures, and the one that is being looked at."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QImage

from leafgui.core.picture import Picture
from leafgui.gui.bridge import to_image
from leafgui.gui.canvas.scene import Backdrop
from leafgui.gui.jobs import Jobs
from leafgui.gui.rows import Index, Row
from leafgui.gui.thumbnails import Thumbnails
from leafgui.storage.images import load_thumbnail
from leafgui.workflows.pages import Page

_THUMBNAIL_PX = 96


@dataclass(frozen=True, eq=False)
class Loaded:
    page: Page
    picture: Picture
    backdrop: Backdrop

    @classmethod
    def of(cls, page: Page) -> "Loaded":
        picture = page.load()
        return cls(page, picture, Backdrop.of(picture.rgb))


class Pictures(QAbstractListModel):
    current_changed = Signal()
    """Another page is current, or the current one has loaded or failed."""

    def __init__(self, parent: QObject, jobs: Jobs) -> None:
        super().__init__(parent)
        self.pages: list[Page] = []
        self.current: Page | None = None
        self.selected: list[Page] = []
        self.loaded: Loaded | None = None
        self.errors: dict[Page, str] = {}
        self._notes: dict[Page, str] = {}
        self._jobs = jobs
        self._thumbnails = Thumbnails(self, jobs, _thumbnail)
        self._thumbnails.arrived.connect(self._repaint)
        self._thumbnails.failed.connect(self.fail)

    def add(self, pages: Sequence[Page]) -> None:
        """Add those that are not open yet, and show the first."""
        if new := [*dict.fromkeys([*self.pages, *pages])][len(self.pages) :]:
            self.beginInsertRows(QModelIndex(), len(self.pages), len(self.pages) + len(new) - 1)
            self.pages += new
            self.endInsertRows()
        self.show(pages[0])

    def close(self, pages: Iterable[Page]) -> None:
        closing = set(pages)
        place = self.pages.index(self.current) if self.current else 0
        nearest = [p for p in self.pages[place:] + self.pages[:place][::-1] if p not in closing]
        self.beginResetModel()
        self.pages = [page for page in self.pages if page not in closing]
        self.selected = []
        self.endResetModel()
        self.show(nearest[0] if nearest else None)

    def show(self, page: Page | None) -> None:
        self.current, self.loaded = page, None
        self._jobs.cancel("load")
        if page:
            self.errors.pop(page, None)
            self._jobs.submit(
                "load", lambda _: Loaded.of(page), self._arrive, lambda why: self.fail(page, why)
            )
        self.current_changed.emit()

    def note(self, page: Page, text: str) -> None:
        self._notes[page] = text
        self.errors.pop(page, None)
        self._repaint()

    def fail(self, page: Page, message: str) -> None:
        self.errors[page] = message
        self._repaint()
        if page == self.current and not self.loaded:
            self.current_changed.emit()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.pages)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        page = self.pages[index.row()]
        error = self.errors.get(page, "").removeprefix(f"{page.file}: ")
        note = error or self._notes.get(page, "")
        return Row(page.title, note, "", self._thumbnails.get(page), warning=bool(error)).data(role)

    def _arrive(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self.current_changed.emit()

    def _repaint(self) -> None:
        if self.pages:
            self.dataChanged.emit(self.index(0), self.index(len(self.pages) - 1))


def _thumbnail(page: Page) -> QImage:
    return to_image(load_thumbnail(page.file, page.number, _THUMBNAIL_PX))
