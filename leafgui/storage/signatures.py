"""Telling what Leafgui wrote from everyone else's files, by what they hold.

A new kind of output needs a signature here. Without one it counts as someone else's file, and so
is kept.
"""

import os
import re
import zipfile
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO, TypeAlias

from leafgui import OUTPUT_MARK, LeafguiError

CATALOGUE = "collection.sqlite"
MASK, OVERLAY = ".mask.png", ".overlay.jpg"

OpenFile: TypeAlias = Callable[[str], AbstractContextManager[BinaryIO]]
"""Opens the file of a given name in one folder, on disk or in a zip."""

_MARK = OUTPUT_MARK.encode()
_TAG_BYTES = 1 << 12
_TEXT_BYTES = 1 << 17
_SHEET_BYTES = 1 << 21  # The widths of 16,384 columns come before the header.
_CROP = re.compile(r"leaves/([0-9a-f]{2})/\1[0-9a-f]{30}\.(jpg|png|crop\.png)")
_REPORT_FIGURES = ("table-1", "confusion", "shape-map", "tuning")
_GREY_PNG = re.compile(rb"\x89PNG.{20}\x08\0", re.DOTALL)
_ARCHIVES = {b"guide": ".leafguide", b"vocabulary": ".leafvocab", b"quiz answer key": ".leafquiz"}
_REPORT_HEADERS = (
    rb"descriptor,test,|descriptor,[^\n]*before_top1|species,taken_for,|species,source,pc1,"
    rb'|,("[^\n]+?"|[^,\r]+)[^\n]*\n\1,'  # Confusions have one list of names along both sides.
)
_TEXTS = (
    # LabelMe indents what it saves, so a file that was corrected there is the user's.
    (".json", rb'\{"version": "[\d.]+", "flags": \{\}, "shapes": .*"leafgui": \{'),
    (".html", rb"<!doctype html>.*<title>Can you beat the machine\?</title>"),
    (".tps", rb"LM=\d+\n.*\nCOMMENT=[^\n]*; Leafgui "),
    (".csv", rb"[^\n]*(leafgui_version|only_machine_right)"),
    (".csv", rb"\xef\xbb\xbfoccurrenceID,.*leafgui_version"),
    (".csv", rb"\xef\xbb\xbf(?:\r\n\Z|" + _REPORT_HEADERS + rb")"),
    (".txt", rb".*\nNo score here uses the guide"),
)


def is_crop(path: str) -> bool:
    """Whether a path, with forward slashes, is that of a specimen's crop or mask."""
    return bool(_CROP.fullmatch("/".join(path.split("/")[-3:])))


def is_own_picture(name: str, open_file: OpenFile) -> bool:
    """Whether it is a mask, an overlay, a figure or a quiz's printed results."""
    path = PurePosixPath(name.lower())
    with suppress(OSError, LeafguiError):
        if name.endswith(OVERLAY) or path.suffix in (".png", ".svg", ".pdf"):
            with open_file(name) as stream:
                tags = _tail(stream) if path.suffix == ".pdf" else stream.read(_TAG_BYTES)
            return (
                _MARK in tags
                or b"/Title (Leaf quiz " in tags
                # Version 0.1 left no mark.
                or (path.stem in _REPORT_FIGURES and b"Matplotlib" in tags)
                or (name.endswith((MASK, OVERLAY)) and _is_mask_pair(name, open_file))
            )
    return False


def own_suffix(path: Path) -> str | None:
    """If Leafgui wrote this file, the suffix that goes with its kind, whatever its name."""
    if is_own_picture(path.name, lambda name: path.with_name(name).open("rb")):
        return path.suffix.lower()
    with path.open("rb") as stream:
        head = stream.read(_TEXT_BYTES)
        if head.startswith(b"PK"):
            return _zip_suffix(stream)
        ends = head + _tail(stream) if len(head) == _TEXT_BYTES else head
    return next((suffix for suffix, start in _TEXTS if re.match(start, ends, re.DOTALL)), None)


def mark_for(origin: str) -> str:
    """The mark for a file made from one page, which `origin_in` reads back."""
    return f"{OUTPUT_MARK} of {origin}."


def origin_in(path: Path) -> str | None:
    with path.open("rb") as stream:
        ends = stream.read(_TAG_BYTES) + _tail(stream)
    found = re.search(_MARK + rb" of ([\w-]+)\.", ends)
    return found[1].decode() if found else None


def _tail(stream: BinaryIO) -> bytes:
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _TEXT_BYTES))
    return stream.read()


def _is_mask_pair(name: str, open_file: OpenFile) -> bool:
    stem = name.rsplit(".", 2)[0]
    with open_file(stem + MASK) as mask, open_file(stem + OVERLAY):
        return bool(_GREY_PNG.match(mask.read(_TAG_BYTES)))


def _zip_suffix(stream: BinaryIO) -> str | None:
    with suppress(Exception), zipfile.ZipFile(stream) as archive:  # Damage takes many forms.

        def start_of(member: str) -> bytes:
            with archive.open(member) as entry:
                return entry.read(_SHEET_BYTES)

        first, *others = archive.namelist()
        if first == CATALOGUE:
            return ".zip" if all(map(is_crop, others)) else None
        if first == "header.npy":
            kind = re.search(rb'\{"kind": "([^"]+)"', start_of(first))
            return kind and _ARCHIVES.get(kind[1], ".npz")
        # Excel moves text out of the sheet, so a workbook that it saved is the user's.
        if b">leafgui_version<" in start_of("xl/worksheets/sheet1.xml"):
            return ".xlsx"
    return None
