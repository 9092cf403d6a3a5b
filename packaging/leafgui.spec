"""What goes into the folder app. `python packaging/build.py` runs this."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PySide6.QtGui import QImage

HERE = Path(CONF["specpath"])
ROOT = HERE.parent
WORK = Path(CONF["workpath"])
sys.path[:0] = [str(HERE), str(ROOT)]

from notices import NOTICES_FILE, notices  # noqa: E402

from leafgui import __version__  # noqa: E402
from leafgui.gui.widgets.icons import font_files  # noqa: E402

# Imported by name at run time, so PyInstaller cannot see them.
HIDDEN = [
    *(f"matplotlib.backends.backend_{name}" for name in ("agg", "pdf", "svg")),
    *(f"PIL.{name}ImagePlugin" for name in ("Avif", "Gif", "Jpeg2K")),
    *(f"huggingface_hub.{name}" for name in ("file_download", "utils")),
    *(
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in ROOT.glob("leafgui/**/[!_]*.py")
    ),
]
# What the libraries can use, and Leafgui never asks of them. Readline is also under the GPL.
UNUSED_MODULES = [
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PIL.ImageQt", "PIL.ImageTk"),
    *("curses", "readline", "tkinter", "setuptools", "pkg_resources", "_distutils_hack"),
    *("hf_xet", "fsspec", "huggingface_hub.cli", "huggingface_hub.inference"),
    *("IPython", "mypy", "pandas", "pygments", "pytest", "rich", "torch", "trio"),
]
UNUSED_FOLDERS = {"translations", "sample_data", "__pycache__"}
# What the Finder offers Leafgui for, and what may be dropped on it in the Dock.
DOCUMENT_TYPES = {
    "Picture": [
        *("public.jpeg", "public.png", "public.tiff", "public.heic", "public.heif"),
        *("public.avif", "public.jpeg-2000", "org.webmproject.webp"),
        *("com.microsoft.bmp", "com.compuserve.gif", "com.adobe.pdf"),
    ],
    "Folder of pictures": ["public.folder", "public.zip-archive"],
}

analysis = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(ROOT)],
    datas=[
        *((str(ROOT / folder), f"leafgui/{folder}") for folder in ("resources", "docs")),
        # QtAwesome's code stays out, so this folder is found as a namespace package.
        *((str(file), "qtawesome/fonts") for file in font_files()),
    ],
    hiddenimports=HIDDEN,
    hookspath=[str(HERE / "hooks")],
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
    excludes=UNUSED_MODULES + (["pillow_heif"] if "--without-heic" in sys.argv else []),
)
datas = [entry for entry in analysis.datas if UNUSED_FOLDERS.isdisjoint(Path(entry[0]).parts)]

bundled = [*analysis.scripts, *analysis.pure, *analysis.binaries, *datas]
sources = {Path(source) for _, source, kind in bundled if kind != "SYMLINK" and source != "-"}
(WORK / NOTICES_FILE).write_text(notices(sources, ROOT), encoding="utf-8")
datas.append((NOTICES_FILE, str(WORK / NOTICES_FILE), "DATA"))

# PyInstaller turns a PNG into the icon format of Windows or macOS.
icon = str(WORK / "icon.png")
QImage(str(ROOT / "resources" / "icon.svg")).save(icon)

modules = PYZ(analysis.pure)
programs = [
    EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
        exclude_binaries=True,
        upx=False,
    )
    for name, console in (("leafgui", True), ("leafgui-window", False))
]
folder = COLLECT(*programs, analysis.binaries, datas, name="Leafgui", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Leafgui.app",
        icon=icon,
        version=__version__,
        info_plist={
            "CFBundleExecutable": "leafgui-window",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": name,
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": types,
                }
                for name, types in DOCUMENT_TYPES.items()
            ],
        },
    )
