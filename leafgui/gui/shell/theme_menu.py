"""View > Theme."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from leafgui.gui.context import AppContext
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action

_THEMES = {
    "system": ("As the &system", Qt.ColorScheme.Unknown),
    "light": ("&Light", Qt.ColorScheme.Light),
    "dark": ("&Dark", Qt.ColorScheme.Dark),
}


class ThemeMenu(QMenu):
    """Dresses the window as soon as it is made."""

    changing = Signal()
    """The window is about to be given the other theme."""

    def __init__(self, window: QWidget, context: AppContext) -> None:
        super().__init__("T&heme", window)
        self._window, self._context = window, context
        group = QActionGroup(self)
        for key, (title, _) in _THEMES.items():
            entry = group.addAction(action(self, title, partial(self.choose, key)))
            entry.setCheckable(True)
        self.addActions(group.actions())
        self.choose(last if (last := context.recall("theme")) in _THEMES else "system")
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow)

    def choose(self, key: str) -> None:
        self._key = key
        self._context.preferences.setValue("theme", key)
        self.actions()[list(_THEMES).index(key)].setChecked(True)
        QGuiApplication.styleHints().setColorScheme(_THEMES[key][1])  # For the title bar.
        self._follow()

    def _follow(self) -> None:
        system = QGuiApplication.styleHints().colorScheme()
        scheme = system if self._key == "system" else _THEMES[self._key][1]
        chosen = theme.DARK if scheme == Qt.ColorScheme.Dark else theme.LIGHT
        if chosen is not theme.colours():
            self.changing.emit()
        theme.wear(chosen, self._window)
