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
