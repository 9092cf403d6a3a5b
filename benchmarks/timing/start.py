"""Open Leafgui's window, or with `bare` an empty one, and leave as soon as it is painted."""

import os
import sys

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QMainWindow


def leave_once_painted(app: QApplication) -> None:
    (window,) = (each for each in app.topLevelWidgets() if each.isVisible())
    while not window.windowHandle().isExposed():
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    window.repaint()
    os._exit(0)


if sys.argv[1:] == ["bare"]:
    app, window = QApplication([]), QMainWindow()
    window.resize(1280, 720)
    window.show()
    leave_once_painted(app)
else:
    from leafgui.__main__ import main

    QApplication.exec = leave_once_painted
    main()
