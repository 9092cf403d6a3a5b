"""When a picture was taken, by its EXIF."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from PIL import Image
from PIL.ExifTags import IFD, Base

from leafgui import LeafguiError
from leafgui.storage.images.sources import PictureFile

# The plain DateTime is left out, since it is when a program last saved the file.
_TAGS = {
    Base.DateTimeOriginal: Base.OffsetTimeOriginal,
    Base.DateTimeDigitized: Base.OffsetTimeDigitized,
}
_MOMENT = re.compile(r"(\d{4})[:-](\d\d)[:-](\d\d)[ T](\d\d:\d\d:\d\d)", re.ASCII)
_OFFSET = re.compile(r"[+-][01]\d:[0-5]\d", re.ASCII)
_HEIF = re.compile(rb"....ftyp(hei|hev|mif1|msf1)", re.DOTALL)


def date_taken(file: PictureFile, page: int = 1) -> str:
    """In ISO 8601; empty if the file does not say, or cannot be read."""
    try:
        with file.open() as stream:
            exif = _exif(stream, page)
            tags = {**exif, **exif.get_ifd(IFD.Exif)}
    except Exception:  # Decoders meet a damaged file with errors of every kind.
        return ""
    for moment_tag, offset_tag in _TAGS.items():
        if parts := _MOMENT.match(str(tags.get(moment_tag))):
            offset = _OFFSET.match(str(tags.get(offset_tag)))
            text = "{}-{}-{}T{}".format(*parts.groups()) + (offset[0] if offset else "")
            with suppress(ValueError):  # A camera whose clock was never set writes zeros.
                return datetime.fromisoformat(text).isoformat()
    return ""


def original_date_taken(source: str, sha256: str, page: int) -> str:
    """For a specimen that stored none: from its original, in a zip or not, if that is unchanged."""
    with suppress(OSError, LeafguiError):
        path = Path(source)
        holder = next((each for each in path.parents if each.is_file()), None)
        file = (
            PictureFile(holder, path.relative_to(holder).as_posix())
            if holder
            else PictureFile(path)
        )
        if (date := date_taken(file, page)) and file.sha256() == sha256:
            return date
    return ""


def _exif(stream: BinaryIO, page: int) -> Image.Exif:
    is_heif = _HEIF.match(stream.read(16))
    stream.seek(0)
    if is_heif:
        import pillow_heif

        exif = Image.Exif()
        exif.load(pillow_heif.open_heif(stream).info.get("exif") or b"")
        return exif
    image = Image.open(stream)
    image.seek(page - 1)
    return image.getexif()
