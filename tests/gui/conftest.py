import pytest
from PySide6.QtCore import QThread

from leafgui.gui.shell.window import Window

PATIENCE_MS = 60_000


@pytest.fixture
def window(qtbot):
    window = Window()
    qtbot.addWidget(window)
    window.go_to("Identify")
    window.show()
    qtbot.waitActive(window)
    yield window
    window.close()
    assert not any(thread.isRunning() for thread in window.findChildren(QThread))


@pytest.fixture
def until(qtbot):
    """Waits on a signal until a condition holds."""

    def wait(signal, condition):
        if not condition():
            with qtbot.waitSignal(
                signal, timeout=PATIENCE_MS, check_params_cb=lambda *_: condition()
            ):
                pass

    return wait


@pytest.fixture
def settle(window, until):
    """Waits until no job is left, those that others start included."""
    jobs = window.context.jobs

    def wait():
        while jobs.busy():
            until(jobs.ended, lambda: not jobs.busy())

    return wait


@pytest.fixture
def state(window, oak, settle):
    """The Identify workspace's state, with the oak open and answered."""
    window.open_paths([oak])
    settle()
    return window.identify.state
