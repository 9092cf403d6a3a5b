"""The menu bar: what is always there, with the current workspace's actions among it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.shell.help import HelpMenu
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets.basic import action

if TYPE_CHECKING:
    from leafgui.gui.desk.actions import DeskActions

_Section = Sequence[QAction]
_NAMES = "File", "Edit", "View", "Tools", "Collection"


class Menus:
    """A menu that has nothing in it before the desk is there calls `hurry` as it opens."""

    def __init__(
        self,
        window: QMainWindow,
        context: AppContext,
        opener: Opener,
        themes: QMenu,
        workspaces: _Section,
        hurry: Callable[[], object],
    ) -> None:
        bar = window.menuBar()
        self._menus = {name: bar.addMenu(f"&{name}") for name in _NAMES}
        self.help = HelpMenu(window, context.jobs)
        bar.addMenu(self.help)

        undo, redo = context.undo.createUndoAction(window), context.undo.createRedoAction(window)
        undo.setShortcut("Ctrl+Z")
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self._first: dict[str, _Section] = {
            "File": [opener.files, opener.folder, opener.recent.menuAction(), opener.sample],
            "Edit": [undo, redo, opener.paste],
            "View": workspaces,
        }
        self._last: dict[str, _Section] = {
            "File": [action(window, "&Quit", window.close, ["Ctrl+Q"])],
            "View": [themes.menuAction()],
        }
        self._fill_with()
        for menu in self._menus.values():
            if menu.isEmpty():
                menu.menuAction().setEnabled(True)
                menu.aboutToShow.connect(hurry)

    def fill(self, workspace: Workspace, desk: "DeskActions") -> None:
        self.help.page = workspace.manual_page
        pictures = desk.with_pictures if workspace.listing else {}
        self._fill_with(pictures, workspace.menu_actions, desk.always)

    def _fill_with(self, *between: Mapping[str, _Section]) -> None:
        parts = self._first, *between, self._last
        for name, menu in self._menus.items():
            _refill(menu, [part[name] for part in parts if name in part])


def _refill(menu: QMenu, sections: Sequence[_Section]) -> None:
    for old in menu.actions():
        menu.removeAction(old)
    for section in sections:
        menu.addActions(section)
        menu.addSeparator()
    menu.menuAction().setEnabled(bool(sections))
