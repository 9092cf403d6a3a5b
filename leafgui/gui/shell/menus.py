"""The menu bar: what is always there, with the current workspace's actions among it."""

from collections.abc import Sequence

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from leafgui.gui.collection.menu import CollectionMenu
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.identify.species_browser import SpeciesBrowser
from leafgui.gui.pictures.picture_list import PictureList
from leafgui.gui.shell.help import HelpMenu
from leafgui.gui.shell.models_dialog import ModelsDialog
from leafgui.gui.shell.opening import Opener
from leafgui.gui.shell.photo_sheet import save_photo_sheet
from leafgui.gui.widgets.basic import action

_Section = Sequence[QAction]


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        context: AppContext,
        opener: Opener,
        listed: PictureList,
        themes: QMenu,
        workspaces: _Section,
    ) -> None:
        self._window, self._context = window, context
        self._browser: SpeciesBrowser | None = None
        self._models: ModelsDialog | None = None
        self.collection = CollectionMenu(window, context)
        self.collection.addSeparator()
        self.collection.addAction(
            action(window, "&Browse the guide’s species…", self.browse, ["Ctrl+B"])
        )
        self.collection.addAction(action(window, "&Models…", self.show_models))
        bar, pictures = window.menuBar(), context.pictures
        self._menus = {name: bar.addMenu(f"&{name}") for name in ("File", "Edit", "View", "Tools")}
        self.help = HelpMenu(window, context.jobs)
        bar.addMenu(self.collection)
        bar.addMenu(self.help)

        undo, redo = context.undo.createUndoAction(window), context.undo.createRedoAction(window)
        undo.setShortcut("Ctrl+Z")
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self._first: dict[str, _Section] = {
            "File": [opener.files, opener.folder, opener.recent.menuAction(), opener.sample],
            "Edit": [undo, redo, opener.paste],
            "View": workspaces,
        }
        self._with_pictures: dict[str, _Section] = {
            "File": [
                action(
                    window,
                    "&Close the selected pictures",
                    lambda: pictures.close(pictures.selected),
                    ["Ctrl+W"],
                ),
                action(window, "Close &all", lambda: pictures.close(pictures.pages)),
            ],
            "View": [
                action(window, "&Previous picture", lambda: listed.step(-1), ["A", "Left"]),
                action(window, "&Next picture", lambda: listed.step(1), ["D", "Right"]),
            ],
        }
        self._last: dict[str, _Section] = {
            "File": [
                action(window, "Photo s&heet to print…", lambda: save_photo_sheet(window, context)),
                action(window, "&Quit", window.close, ["Ctrl+Q"]),
            ],
            "View": [themes.menuAction()],
        }
        pictures.pages_changed.connect(self._refresh)
        self._refresh()

    def fill(self, workspace: Workspace) -> None:
        self.help.page = workspace.manual_page
        pictures = self._with_pictures if workspace.listing else {}
        for name, menu in self._menus.items():
            parts = self._first, pictures, workspace.menu_actions, self._last
            _refill(menu, [part[name] for part in parts if name in part])

    def browse(self) -> SpeciesBrowser:
        self._browser = self._browser or SpeciesBrowser(self._window, self._context.jobs)
        self._browser.show()
        self._browser.activateWindow()
        return self._browser

    def show_models(self) -> ModelsDialog:
        self._models = self._models or ModelsDialog(self._window, self._context)
        self._models.present()
        return self._models

    def _refresh(self) -> None:
        for section in self._with_pictures.values():
            for each in section:
                each.setEnabled(bool(self._context.pictures.pages))


def _refill(menu: QMenu, sections: Sequence[_Section]) -> None:
    for old in menu.actions():
        menu.removeAction(old)
    for section in sections:
        menu.addActions(section)
        menu.addSeparator()
    menu.menuAction().setEnabled(bool(sections))
