"""How a page is known wherever it moves: by its file's bytes, and by its pixels."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import TypeAlias

import numpy as np
from PIL import Image
from PIL.ExifTags import Base

from leafgui import __version__
from leafgui.core.picture import Picture, ResolutionTag
from leafgui.core.work.orientation import ORIENTATIONS, Frame
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.pixels import upright
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.work.results import read_result, write_result

Load: TypeAlias = Callable[[], Picture]

_UNDONE_BY = {6: 8, 8: 6}  # Each of the other orientations undoes itself.


@dataclass(frozen=True)
class Pixels:
    """What decoding tells of a page.

    `digest` is of the pixels as the file holds them, so no tag changes it, not even the
    orientation. It is part of the stored format.
    """

    digest: str
    frame: Frame
    tag: ResolutionTag | None

    @classmethod
    def of(cls, picture: Picture, orientation: int) -> "Pixels":
        rgb = picture.rgb
        if orientation != 1:
            rgb = upright(rgb.copy(), _UNDONE_BY.get(orientation, orientation))
        digest = hashlib.sha256(f"{rgb.shape[1]}x{rgb.shape[0]}".encode())
        digest.update(np.ascontiguousarray(rgb).data)
        frame = Frame(picture.width, picture.height, orientation)
        return cls(digest.hexdigest(), frame, picture.tag)

    @property
    def size(self) -> tuple[int, int]:
        return self.frame.width, self.frame.height


@dataclass(unsafe_hash=True)
class PageKey:
    """One page of the file whose bytes have the hash `sha256`."""

    sha256: str
    page: int
    file: PictureFile = field(compare=False)
    _pixels: Pixels | None = field(default=None, init=False, compare=False)

    @property
    def name(self) -> str:
        return f"{self.sha256}-{self.page}"

    def pixels(self, load: Load | None = None) -> Pixels:
        """The page is decoded, with `load` if it is given, only if this file was never seen."""
        self._pixels = self._pixels or self._remembered() or self._decoded(load)
        return self._pixels

    def _remembered(self) -> Pixels | None:
        with suppress(KeyError, TypeError):
            if known := read_result(f"{self.name}-pixels", __version__):
                tag = known["tag"] and ResolutionTag(**known["tag"])
                return Pixels(known["digest"], Frame(**known["frame"]), tag)
        return None

    def _decoded(self, load: Load | None) -> Pixels:
        picture = load() if load else load_picture(self.file, self.page)
        pixels = Pixels.of(picture, self._orientation())
        write_result(f"{self.name}-pixels", __version__, asdict(pixels))
        return pixels

    def _orientation(self) -> int:
        """From the header. A wrong one could hide work, but never put it in the wrong place."""
        with suppress(Exception), self.file.open() as stream:  # Not every format has EXIF.
            image = Image.open(stream)
            image.seek(self.page - 1)
            # The base class's method, since PNG's own would decode the picture.
            orientation = Image.Image.getexif(image).get(Base.Orientation, 1)
            if orientation in ORIENTATIONS:
                return int(orientation)
        return 1
