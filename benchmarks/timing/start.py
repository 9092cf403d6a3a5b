"""Open Leafgui's window, or with `bare` an empty one, and leave as soon as it is painted.

Given a picture, leave once its outlines are painted.
"""

import os
import sys

BARE = sys.argv[1:] == ["bare"]

if not BARE:
    from leafgui.__main__ import main
    from leafgui.gui.shell.launch import import_qt
    from leafgui.runtime import lasting_imports

    with lasting_imports():  # As `main` would, were Qt not needed first to catch its event loop.
        import_qt()

from PySide6.QtCore import QEventLoop  # noqa: E402
from PySide6.QtWidgets import QApplication, QMainWindow  # noqa: E402


def is_ready(window: QMainWindow) -> bool:
    if BARE or not sys.argv[1:]:
        return window.windowHandle().isExposed()
    return not window.start_screen.isVisible() and window.identify.stage.canvas.has_marks_on_screen


def leave_once_painted(app: QApplication) -> None:
    (window,) = (each for each in app.topLevelWidgets() if each.isVisible())
    while not is_ready(window):
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    window.repaint()
    os._exit(0)


if BARE:
    app, window = QApplication([]), QMainWindow()
    window.resize(1280, 720)
    window.show()
    leave_once_painted(app)
else:
    QApplication.exec = leave_once_painted
    main()
