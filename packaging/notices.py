"""The licences of what the folder app really holds, traced from each bundled file."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

NOTICES_FILE = "THIRD-PARTY-NOTICES.txt"

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_CODE_SUFFIXES = (".py", ".pyc", ".pyi")
_COMMON_LICENCES = Path("/usr/share/common-licenses")
_COMMON_REFERENCE = re.compile(r"common-licenses/([\w.-]*\w)")
# The wheels of Qt, the HEIC codecs and the icon font name these, and do not hold their texts.
_NAMED_LICENCES = ("Apache-2.0", "GPL-2", "GPL-3", "LGPL-3")
_RULE = "=" * 79
_PREFACE = """\
Leafgui's folder app holds the software below, each part under its own licence. The manual's page
"Installing" says what they ask of whoever passes the app on. Help > About credits the data.

Qt and PySide6 are used under the LGPL, version 3, as shared libraries that you may replace.
Their source is at https://download.qt.io/official_releases/ and the notices for the code within
Qt, and for ICU, are at https://doc.qt.io/qt-6/licenses-used-in-qt.html

On Linux, the libraries of FFmpeg, libvpx, libaom and x265 that OpenCV and pillow-heif come with are
replaced by ones that do nothing. The notices of those two packages are given whole all the same.

The icons are the font Material Design Icons, by Pictogrammers (https://pictogrammers.com), as
QtAwesome ships it. It is used unchanged under the Apache License, version 2.0.
"""


@dataclass(frozen=True)
class Part:
    title: str
    text: str
    """Empty if none was found."""


def notices(sources: Iterable[Path], project: Path, models: Path | None) -> str:
    """`sources` were bundled, as was the folder of `models`. Both are paths on this computer."""
    files = {source.resolve() for source in sources}
    parts = [*(_models(models) if models else ()), _python()]
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        owned = {Path(str(file.locate())).resolve() for file in package.files or ()}
        if owned & files and package.name != "leafgui":
            parts.append(_package(package))
        files -= owned
    parts += _system_parts(file for file in files if _is_system_library(file, project))
    parts += _common_licences(parts)

    for part in parts:
        if not part.text:
            print(f"No licence text was found for {part.title}.", file=sys.stderr)
    contents = "\n".join(f"- {part.title}" for part in parts)
    sections = (f"{_RULE}\n{part.title}\n{_RULE}\n{part.text}" for part in parts)
    return "\n\n".join([_PREFACE, contents, *sections])


def _models(folder: Path) -> Iterator[Part]:
    for notice in sorted(folder.glob("*/NOTICE.txt")):
        title, _, text = notice.read_text("utf-8").partition("\n\n")
        yield Part(title, text)


def _python() -> Part:
    folders = sysconfig.get_path("stdlib"), sys.base_prefix
    text = _read(Path(folder, "LICENSE.txt") for folder in folders)
    return Part(f"Python {platform.python_version()}", text)


def _package(package: Distribution) -> Part:
    texts = _read(
        Path(str(file.locate()))
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in _CODE_SUFFIXES
    )
    stated = package.metadata.get("License-Expression") or package.metadata.get("License")
    return Part(f"{package.name} {package.version}", texts or (stated or ""))


def _is_system_library(file: Path, project: Path) -> bool:
    is_library = not {".so", ".dll", ".dylib"}.isdisjoint(file.suffixes)
    is_python = file.name.startswith(("libpython", "python3")) or "lib-dynload" in file.parts
    return is_library and not is_python and not file.is_relative_to(project)


def _system_parts(libraries: Iterable[Path]) -> Iterator[Part]:
    owners = {library: _debian_package(library) for library in sorted(libraries)}
    for package in sorted({owner for owner in owners.values() if owner}):
        text = _read([Path("/usr/share/doc", package, "copyright")])
        yield Part(f"{package} (system package)", text)
    yield from (Part(library.name, "") for library, owner in owners.items() if not owner)


def _debian_package(library: Path) -> str | None:
    if not shutil.which("dpkg-query"):
        return None
    # By its folder and name alone, since /lib and /usr/lib are one place with two names.
    pattern = f"*/{library.parent.name}/{library.name}"
    found = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True)
    return found.stdout.partition(":")[0] or None


def _common_licences(parts: Iterable[Part]) -> list[Part]:
    """Debian's copyright files refer to the long licences instead of repeating them."""
    named = {name for part in parts for name in _COMMON_REFERENCE.findall(part.text)}
    paths = {(_COMMON_LICENCES / name).resolve() for name in (*named, *_NAMED_LICENCES)}
    wanted = (path for path in sorted(paths) if path.exists() or path.name in _NAMED_LICENCES)
    return [Part(f"The text of {path.name}", _read([path])) for path in wanted]


def _read(paths: Iterable[Path]) -> str:
    """Each different text once."""
    texts = {path.read_text("utf-8", "replace"): path.name for path in paths if path.is_file()}
    return "\n\n".join(f"--- {name} ---\n{text.strip()}" for text, name in texts.items())
