"""The Help menu: the manual, the keys, and the credits. Each loads when it is asked for."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import QMainWindow, QMenu

from leafgui.gui.jobs import Jobs
from leafgui.gui.widgets.basic import action
from leafgui.storage.files import user_folder
from leafgui.storage.manual import CONTENTS

if TYPE_CHECKING:
    from leafgui.gui.shell.help_dialogs import About
    from leafgui.gui.shell.manual import Manual
    from leafgui.gui.widgets.table import ReadOnlyTable

_CREDITS = "credits.md"


def show_user_folder() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(user_folder()))


class HelpMenu(QMenu):
    def __init__(self, window: QMainWindow, jobs: Jobs) -> None:
        super().__init__("&Help", window)
        self._window, self._jobs = window, jobs
        self._about: About | None = None
        self._manual: Manual | None = None
        self.page = CONTENTS
        """The manual's page about the current workspace."""
        self.here = action(
            self,
            "Help with this &workspace",
            lambda: self.read(self.page),
            ["F1"],
            "Read about this workspace, or search the manual",
            icon="help-circle-outline",
        )
        self.here.setIconText("Help")
        about = action(self, "&About Leafgui", self.show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)
        self.addActions(
            [
                self.here,
                action(self, "Search the &manual", lambda: self.read(CONTENTS)),
                action(self, "&Keys", self.show_keys, ["Ctrl+/"]),
                action(self, "Show the &log and saved work", show_user_folder),
                about,
            ]
        )

    def read(self, page: str) -> "Manual":
        from leafgui.gui.shell.manual import Manual

        self._manual = self._manual or Manual(self._window)
        self._manual.read(page)
        return self._manual

    def show_about(self) -> "About":
        from leafgui.gui.shell.help_dialogs import About

        self._about = self._about or About(self._window, self._jobs, lambda: self.read(_CREDITS))
        self._about.show()
        self._about.activateWindow()
        return self._about

    def show_keys(self) -> "ReadOnlyTable":
        from leafgui.gui.shell.help_dialogs import show_keys

        return show_keys(self._window)
