"""The log, where failures that nobody foresaw are kept for the user to find."""

import faulthandler
import logging
import platform
from contextlib import suppress
from pathlib import Path

from leafgui import __version__
from leafgui.storage.files import user_folder

_MOST_BYTES = 1 << 20


def log_path() -> Path:
    return user_folder() / "leafgui.log"


def start_log() -> None:
    """Leafgui works without a log, so a folder that cannot be written stops nothing."""
    with suppress(OSError):
        path = log_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        # Only at the start, since Windows cannot rename a file that is open.
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        file = path.open("a", encoding="utf-8", errors="replace")
        handler = logging.StreamHandler(file)
        about = f"Leafgui {__version__} on {platform.system()} {platform.release()}"
        handler.setFormatter(logging.Formatter(f"%(asctime)s {about}: %(message)s"))
        logging.getLogger("leafgui").addHandler(handler)
        # A fault in native code leaves no time for logging, so it gets the file itself.
        faulthandler.enable(file)
