"""What goes into the folder app. `python packaging/build.py` runs this."""

import sys
from argparse import ArgumentParser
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

parser = ArgumentParser()
parser.add_argument("--models", type=Path, help="A folder that `carried.gather` has filled.")
parser.add_argument("--without-heic", action="store_true")
given = parser.parse_args()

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
    *("scipy", "sklearn", "numpy._core._simd", "numpy.f2py"),
    # RapidFuzz gives one distance, and does without these when they are missing.
    *("rapidfuzz.distance.metrics_cpp_x86_64_v3", "rapidfuzz.process_cpp_impl"),
    *("rapidfuzz.fuzz_cpp", "rapidfuzz.fuzz_cpp_x86_64_v3"),
]
UNUSED_FOLDERS = {"translations", "sample_data", "afm", "pdfcorefonts", "__pycache__"}
# Python's module holds all of ONNX Runtime. This is a second copy, for programs in C.
UNUSED_LIBRARY = "libonnxruntime.so"
# Each holds all of the Python code. Linux has one kind of program, so there the second is a link.
PROGRAMS = ["leafgui"] if sys.platform == "linux" else ["leafgui", "leafgui-window"]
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
        *([(str(given.models), "leafgui/resources/models")] if given.models else []),
    ],
    hiddenimports=HIDDEN,
    hookspath=[str(HERE / "hooks")],
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
    excludes=UNUSED_MODULES + (["pillow_heif"] if given.without_heic else []),
)
files = [
    (name, source, kind)
    for name, source, kind in (*analysis.binaries, *analysis.datas)
    if UNUSED_FOLDERS.isdisjoint(Path(name).parts) and UNUSED_LIBRARY not in name
]

bundled = [*analysis.scripts, *analysis.pure, *files]
sources = {Path(source) for _, source, kind in bundled if kind != "SYMLINK" and source != "-"}
(WORK / NOTICES_FILE).write_text(notices(sources, ROOT, given.models), encoding="utf-8")
files.append((NOTICES_FILE, str(WORK / NOTICES_FILE), "DATA"))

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
        console=name == "leafgui",
        icon=None if sys.platform == "linux" else icon,
        exclude_binaries=True,
        upx=False,
    )
    for name in PROGRAMS
]
folder = COLLECT(*programs, files, name="Leafgui", upx=False)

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
