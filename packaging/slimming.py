"""Takes out of a built Linux app what PyInstaller cannot leave out. It needs GNU binutils."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

# These come with debugging symbols. Stripping everything would gain little more, and can break
# the libraries that were patched to fit in a wheel, such as NumPy's.
_UNSTRIPPED = (
    *("libpython*.so*", "python*/lib-dynload/*.so"),
    *(f"{name}/**/*.so" for name in ("aiohttp", "frozenlist", "multidict", "propcache", "yarl")),
    *(f"{name}/**/*.so" for name in ("fontTools", "kiwisolver", "yaml")),
)
# Leafgui handles no video, writes no HEIC, and leaves AVIF to Pillow's own library. OpenCV and
# libheif will not load without these 65 MB, but only ever ask x265 to tidy up after itself.
_IDLE = (
    *(f"opencv*.libs/lib{name}-*" for name in ("avcodec", "avformat", "avutil", "sw*", "vpx")),
    *("opencv*.libs/libaom-*", "pillow_heif.libs/libx265-*"),
)


def slim(libraries: Path) -> None:
    _run("strip", "--strip-debug", *_matching(libraries, _UNSTRIPPED))
    for library in _matching(libraries, _IDLE):
        _hollow(library)


def _hollow(library: Path) -> None:
    """Replace a shared library with one whose functions, of the same names, do nothing."""
    listing = _run("nm", "--dynamic", "--defined-only", library)
    # Its interface in C alone. The rest includes C++ templates, which other libraries would call.
    symbols = re.findall(r"^\w+ [BDRT] ([a-z]\w+)(?:@@(\S+))?$", listing, re.MULTILINE)
    labels = "".join(f".globl {name}\n{name}:\n" for name, _ in symbols)
    version = next((each for _, each in symbols if each), "")  # These have one version or none.
    with TemporaryDirectory() as work:
        source, code, script = (Path(work, name) for name in ("code.s", "code.o", "version.ld"))
        source.write_text(f"{labels}ret\n", "utf-8")
        script.write_text(f"VERSION {{ {version} {{ *; }}; }}", "utf-8")
        _run("as", "--noexecstack", "-o", code, source)
        _run("ld", "-shared", "-soname", library.name, "-o", library, code, script)


def _matching(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    return [path for pattern in patterns for path in folder.glob(pattern)]


def _run(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)
