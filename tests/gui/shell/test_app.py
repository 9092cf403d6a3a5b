import subprocess
import sys

# In a process of its own, since a process has only one application.
OPENING = """
from PySide6.QtGui import QFileOpenEvent
from leafgui.gui.shell.app import application

app = application()

def drop(*names):
    for name in names:
        app.postEvent(app, QFileOpenEvent(name))
    app.processEvents()
    app.processEvents()

drop("early.jpg")
app.open_files_with(lambda paths: print(*paths))
drop("a.jpg", "b.jpg")
"""


def test_files_from_the_finder_open_together_even_before_the_window_is_ready():
    printed = subprocess.check_output([sys.executable, "-c", OPENING], text=True)
    assert printed.splitlines() == ["early.jpg", "a.jpg b.jpg"]


STARTING = """
import sys
from pathlib import Path
from leafgui.gui.shell.app import application
from leafgui.gui.shell.window import Window

app, window = application(), Window()
window.show()
window.repaint()
print(*{"numpy", "cv2", "PIL", "leafgui.workflows", "leafgui.gui.desk"} & sys.modules.keys())
window.rail.buttons["Measure"].click()
window.open_paths([Path(sys.argv[1])])
while window.context.jobs.busy():
    app.processEvents()
print(window.desk.title, len(window.desk.current.state.shown.leaves))
window.close()
"""


def test_the_window_shows_without_the_core_and_keeps_what_is_asked_of_it_meanwhile(oak):
    printed = subprocess.check_output([sys.executable, "-c", STARTING, oak], text=True)
    assert printed.splitlines() == ["", "Measure 1"]


FAILING_TOOL = """
import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from leafgui.gui.canvas.canvas import Canvas
from leafgui.core.picture import Picture
from leafgui.gui.canvas.marks import Backdrop
from leafgui.gui.canvas.tool import Tool
from leafgui.gui.shell.app import CrashReporter, application

class Failing(Tool):
    press = move = release = lambda *_: 1 / 0

app = application()
reporter, canvas = CrashReporter(app), Canvas()
canvas.show_picture(Backdrop.of(Picture(np.zeros((20, 20, 3), np.uint8))))
canvas.set_tool(Failing())
canvas.show()
at, left, keys = QPointF(9, 9), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
for kind in (QEvent.MouseButtonPress, QEvent.MouseMove, QEvent.MouseButtonRelease):
    app.postEvent(canvas, QMouseEvent(kind, at, at, left, left, keys))
QTimer.singleShot(0, lambda: QTimer.singleShot(0, app.exit))
app.exec()
print(reporter.dialog.isVisible(), reporter.dialog.detailedText())
"""


def test_an_error_under_the_mouse_reaches_the_dialog_and_ends_nothing():
    printed = subprocess.check_output([sys.executable, "-c", FAILING_TOOL], text=True)
    assert printed.startswith("True")
    assert "ZeroDivisionError" in printed
