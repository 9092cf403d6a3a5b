"""The menus' actions that need the core, and so join them once the desk is there."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from leafgui.gui.collection.menu import CollectionMenu
from leafgui.gui.context import AppContext
from leafgui.gui.desk.photo_sheet import save_photo_sheet
from leafgui.gui.identify.species_browser import SpeciesBrowser
from leafgui.gui.pictures.picture_list import PictureList
from leafgui.gui.shell.models_dialog import ModelsDialog
from leafgui.gui.widgets.basic import action, separator


class DeskActions:
    """`always` and `with_pictures` hold them by the names of their menus."""

    def __init__(self, window: QWidget, context: AppContext, listed: PictureList) -> None:
        self._window, self._context, pictures = window, context, context.pictures
        self._browser: SpeciesBrowser | None = None
        self._models: ModelsDialog | None = None
        self.collection = CollectionMenu(window, context)
        self.always: dict[str, Sequence[QAction]] = {
            "File": [
                action(window, "Photo s&heet to print…", lambda: save_photo_sheet(window, context))
            ],
            "Collection": [
                *self.collection.actions(),
                separator(window),
                action(window, "&Browse the guide’s species…", self.browse, ["Ctrl+B"]),
                action(window, "&Models…", self.show_models),
            ],
        }
        self.with_pictures: dict[str, Sequence[QAction]] = {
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
        pictures.pages_changed.connect(self._refresh)
        self._refresh()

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
        for section in self.with_pictures.values():
            for each in section:
                each.setEnabled(bool(self._context.pictures.pages))
