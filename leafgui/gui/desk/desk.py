"""All that needs the core: the open pictures and their list, beside a workspace."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QSize, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from leafgui import LeafguiError
from leafgui.core.analysis import analyse
from leafgui.core.picture import Picture
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.desk.actions import DeskActions
from leafgui.gui.desk.reopening import SessionKeeper
from leafgui.gui.identify.workspace import IdentifyWorkspace
from leafgui.gui.jobs import Lane
from leafgui.gui.pictures.picture_list import PictureList
from leafgui.gui.shell.loading import Loader
from leafgui.gui.shell.opening import Opener
from leafgui.gui.shell.workspaces import WORKSPACES
from leafgui.gui.widgets.basic import column, holding
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.files import sample_path
from leafgui.storage.images.sources import find_pictures
from leafgui.workflows.pages.copies import note_identical
from leafgui.workflows.pages.pages import Page, pages_of, write_sample

_DRAWN = "These sample leaves are drawn by Leafgui, not scanned."


class _Pile(QStackedWidget):
    def sizeHint(self) -> QSize:
        """Qt's own wraps the text of every workspace, hidden or not, whenever a label changes."""
        return self.minimumSizeHint()


class Desk(QSplitter):
    """It starts in Identify. The other workspaces are built when they are first asked for."""

    status_changed = Signal()

    def __init__(
        self, parent: QWidget, context: AppContext, opener: Opener, loader: Loader
    ) -> None:
        super().__init__(parent, childrenCollapsible=False)
        self._context, self._opener, self._loader = context, opener, loader
        self.picture_list = PictureList(context.pictures)
        self._stack, self._listings = _Pile(), column()
        self._lay_out()
        self.title = "Identify"
        self._workspaces: dict[str, Workspace] = {}
        self._aside: list[Workspace] = []
        self.commands = DeskActions(self.window(), context, self.picture_list)
        self.session = SessionKeeper(self, context, lambda: self.title, loader.when_ready)
        self.session.reopened.connect(self._prepare)
        self._on_sample = False
        context.pictures.current_changed.connect(self._tell_of_sample)
        context.pictures.pages_changed.connect(self._show_list)

    @property
    def identify(self) -> IdentifyWorkspace:
        return cast(IdentifyWorkspace, self._workspaces["Identify"])

    @property
    def current(self) -> Workspace:
        return self._workspaces[self.title]

    @property
    def is_bare(self) -> bool:
        """Whether the start screen stands in for it."""
        return self.current is self.identify and not self._context.pictures.pages

    def build(self, title: str) -> Iterator[None]:
        """Make a workspace, in steps. What has been done already is passed over."""
        if self._workspaces.get(title) in self._aside:
            self._take_back(self._workspaces[title])
        if title not in self._workspaces:
            identify = self._workspaces.get("Identify")
            offered = {"context": self._context, "opener": self._opener, "identify": identify}
            self._workspaces[title] = WORKSPACES[title].build(**offered)
            yield
        if not (workspace := self._workspaces[title]).parent():
            self._adopt(workspace)
            yield
        workspace.ensurePolished()
        self._loader.mark_ready(title)
        yield

    def go_to(self, title: str) -> Workspace:
        list(self.build(title))
        workspace = self._workspaces[title]
        self.title = title
        self._stack.setCurrentWidget(workspace)
        self._show_list()
        # Page states share their jobs, so all the others must rest before one wakes.
        if workspace.has_page_state:
            self.identify.state.set_resting(True)
        for each in sorted(self._workspaces.values(), key=lambda each: each is workspace):
            each.set_current(each is workspace)
            if each.listing and each.listing.parent():
                each.listing.setVisible(each is workspace)
        self.identify.state.set_resting(workspace.has_page_state)
        if workspace.listing:
            self._context.pictures.set_listing(workspace.listing)
        self.session.save_soon()
        return workspace

    def set_hidden_aside(self) -> None:
        """Qt restyles all that is in the window at once. These return to it one at a time."""
        for each in self._workspaces.values():
            has_window = any(child.isVisible() for child in each.findChildren(QWidget))
            if each.parent() and each is not self.current and not has_window:
                each.setParent(None)
                self._aside.append(each)
        self._take_back_soon()

    def open_paths(self, paths: Sequence[Path]) -> None:
        earlier = [page.file for page in self._context.pictures.pages]

        def find(task: Task) -> list[Page]:
            if files := find_pictures(paths, task):
                note_identical(files, task, earlier)
                return pages_of(files, task)
            raise LeafguiError(f"There are no pictures in {', '.join(map(str, paths))}.")

        self._context.jobs.submit(("open", *paths), find, self._context.pictures.add)

    def open_sample(self) -> None:
        self._context.jobs.submit("sample", lambda _: [write_sample()], self._opener.open_paths)

    def save(self) -> None:
        """For the last moment. It raises if the user's work cannot be saved."""
        self.session.save()
        self._context.preferences.setValue("splitter", self.saveState())
        self._context.worklog.save_now()

    def _take_back_soon(self) -> None:
        def take_next() -> None:
            if self._aside:
                self._take_back(self._aside[0])
                self._take_back_soon()

        QTimer.singleShot(0, self, take_next)

    def _take_back(self, workspace: Workspace) -> None:
        self._aside.remove(workspace)
        self._stack.addWidget(workspace)

    def _adopt(self, workspace: Workspace) -> None:
        self._stack.addWidget(workspace)
        workspace.status_changed.connect(self.status_changed)
        if workspace.listing:
            workspace.listing.hide()
            self._listings.addWidget(workspace.listing)
            workspace.listing.changed.connect(self._context.pictures.relist)

    def _prepare(self) -> None:
        """While the user looks for a picture, pay all that only the first one would cost."""
        if self.is_bare:
            self.identify.state.prepare()
            self._context.jobs.submit("rehearse", _rehearse, lambda _: None, lane=Lane.FINDING)

    def _show_list(self) -> None:
        has_pages = bool(self._context.pictures.pages)
        self._pictures_pane.setVisible(has_pages and self.current.listing is not None)

    def _tell_of_sample(self) -> None:
        page, was_on_sample = self._context.pictures.current, self._on_sample
        self._on_sample = page is not None and page.file.path == sample_path()
        if not self._on_sample:
            self._context.withdrawn.emit(_DRAWN)
        elif not was_on_sample:
            self._context.notify(_DRAWN, Tone.PLAIN)

    def _lay_out(self) -> None:
        self._pictures_pane = holding(column(self._listings, self.picture_list, spacing=0))
        self.addWidget(self._pictures_pane)
        self.addWidget(self._stack)
        self.setStretchFactor(1, 1)
        self.setSizes([232, 968])
        if isinstance(sizes := self._context.preferences.value("splitter"), QByteArray):
            self.restoreState(sizes)


def _rehearse(_: Task) -> object:
    """The libraries load parts of themselves, and build tables, only as they are first used."""
    from leafgui.core.drawn.pictures import leaf_picture

    leaves = analyse(Picture(leaf_picture("Quercus robur")), Recipe()).leaves
    return [leaf.terms for leaf in leaves]
