"""The colour that each keyword keeps."""

from PySide6.QtGui import QColor

from leafgui.gui.context import AppContext
from leafgui.gui.widgets import theme

_TINTS = (*theme.TINTS, theme.DEEP_BLUE, theme.LESION, theme.STALK)
_KEY = "annotate/coloured"


class KeywordColours:
    """Dealt out as keywords are first seen, so that the first few differ, and then remembered."""

    def __init__(self, context: AppContext) -> None:
        self._preferences = context.preferences
        self._places = {word: n for n, word in enumerate(context.recall(_KEY).splitlines())}

    def of(self, word: str) -> QColor:
        if word not in self._places:
            self._places[word] = len(self._places)
            self._preferences.setValue(_KEY, "\n".join(self._places))
        return _TINTS[self._places[word] % len(_TINTS)]
