"""Where both programs of the folder app start: it undoes what freezing changes."""

import multiprocessing
import os
import sys

from leafgui.__main__ import main
from leafgui.storage.files import user_folder

# A windowed program on Windows has no standard streams.
for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115

# The loader has read this already. A browser or file manager that Leafgui starts must get the
# system's libraries, not the app's.
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    # A worker process is this program again, and so must find the app's libraries afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

# PyInstaller's choice is a new folder for each run, which lists the system's fonts each time.
os.environ["MPLCONFIGDIR"] = str(user_folder() / "cache" / "matplotlib")

multiprocessing.freeze_support()
main()
