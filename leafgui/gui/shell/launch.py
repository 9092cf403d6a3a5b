"""Starting the window, or saying plainly why it cannot start. Qt is imported only after that."""

import builtins
import ctypes
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from leafgui.runtime import lasting_imports


def launch(paths: Sequence[Path]) -> int:
    if sys.platform == "linux" and (problem := linux_problem()):
        print(f"Leafgui cannot open its window: {problem}", file=sys.stderr)
        return 1
    with lasting_imports():
        import_qt()
        from leafgui.gui.shell.app import run

    return run(paths)


def import_qt() -> None:
    """Without PySide's hook for `__feature__`, which reads the source of every later import."""
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import


def linux_problem() -> str | None:
    """Qt would abort, and blame libxcb-cursor0 whichever library is missing."""
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return "there is no display. `leafgui --help` lists what works without one."
    libraries = ["lib/libQt6Gui.so.6"]
    if platform == "xcb":
        libraries.append("plugins/platforms/libqxcb.so")
    for library in libraries:
        try:
            ctypes.CDLL(str(_qt_folder() / library))
        except OSError as error:
            missing = str(error).partition(":")[0]
            return f"the system library {missing} is missing. The README lists the packages."
    return None


def _qt_folder() -> Path:
    spec = find_spec("PySide6")
    assert spec is not None
    return Path(str(spec.origin)).parent / "Qt"
