"""The resolution that a file states, and whether it can be believed as a scale."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeAlias

from PIL import Image
from PIL.ExifTags import IFD, Base

from leafgui.core.picture import MM_PER_INCH, ResolutionTag

Tags: TypeAlias = dict[int, Any]
Size: TypeAlias = tuple[int, int]

SCANNER_DPI = (100, 1200)
FILLER_DPI = (72, 96)  # what programs write when they know no size
CAMERA_DPI = (180, 314, 350)  # what cameras write when they do not write 72
DPI_TOLERANCE = 0.01
PAGE_TOLERANCE = 0.025  # scanners lose a few millimetres at the edge of the glass
PAGES_MM = {
    "A5": (148, 210),
    "B5": (176, 250),
    "JIS B5": (182, 257),
    "A4": (210, 297),
    "Letter": (216, 279),
    "A4 and Letter bed": (216, 297),
    "Legal": (216, 356),
    "B4": (250, 353),
    "JIS B4": (257, 364),
    "Tabloid": (279, 432),
    "A3": (297, 420),
    "A3 and Tabloid bed": (297, 432),
    "large A3 bed": (310, 437),
}
CAMERA_FRAMES = (4 / 3, 3 / 2, 16 / 9)  # exact ratios that no page has, though some come close

_LOWEST_DPI = 10  # writers with nothing to say put 0 or 1
_MOST_UNEQUAL = 8
_INCH, _CENTIMETRE = 2, 3
_UNITS_PER_INCH = {_INCH: 1.0, _CENTIMETRE: 2.54}
_PHOTOSHOP_RESOLUTION = 0x03ED
_XMP_NUMBER = re.compile(rb"""\b(?:tiff|exif):(\w+)(?:=["']|>)(\d{1,12}(?:/[1-9]\d{0,11})?)["'<]""")
_XMP_TAGS = {
    **{tag.name: tag for tag in Base},
    "PixelXDimension": Base.ExifImageWidth,
    "PixelYDimension": Base.ExifImageHeight,
}
_EXPOSURE_TAGS = (
    Base.ExposureTime,
    Base.FNumber,
    Base.ISOSpeedRatings,
    Base.ShutterSpeedValue,
    Base.ApertureValue,
    Base.FocalLength,
)
# The bare word "scan" will not do: phone apps use it too, and know nothing of true size.
_SCANNERS = re.compile(
    r"canoscan|\blide\b|scangear|ij scan|imageformula|imagerunner|perfection|epson ?scan"
    r"|expression \d|\bgt-s?\d|scanjet|officejet|laserjet|deskjet|\bhp ?scan|scansnap|\bfi-\d{4}"
    r"|paperstream|scanmaker|microtek|plustek|optic(pro|book|slim)|mustek|avision|workcentre"
    r"|bizhub|\b(mfc|dcp)-|vuescan|silverfast|naps2|xsane|simple[ -]scan|flatbed",
    re.IGNORECASE,
)
_CAMERAS = re.compile(
    r"camscanner|intsig|adobe scan|genius scan|(office|microsoft) lens|scanner pro|\bios\b|android"
    r"|iphone|ipad|\bpixel \d|\beos\b|powershot|coolpix|nikon [dz] ?\d|\b(ilce|dsc|dmc)-|finepix",
    re.IGNORECASE,
)
_EDITORS = re.compile(
    r"photoshop|lightroom|gimp|irfanview|xnview|faststone|acdsee|picasa|paint|pixelmator|affinity"
    r"|magick|photo (editor|viewer|gallery)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Resolution:
    """What a file says of how it was made."""

    x_dpi: float
    y_dpi: float
    made_by: str = ""
    photographed: bool = False
    other_dpi: tuple[float, ...] = ()  # what the file also says or implies, against this one
    has_first_size: bool = False  # the file records its size when made, and still has it
    calibrated: bool = False  # someone measured it

    @property
    def dpi(self) -> float:
        """Of the picture with square pixels: the finer direction keeps its detail."""
        return max(self.x_dpi, self.y_dpi)

    @property
    def names_scanner(self) -> bool:
        return bool(_SCANNERS.search(self.made_by))

    def square_size(self, width: int, height: int) -> Size:
        return round(width * self.dpi / self.x_dpi), round(height * self.dpi / self.y_dpi)

    def tag(self, width: int, height: int) -> ResolutionTag | None:
        """The tag of a picture of this size in square pixels; None if it cannot be a scale."""
        if self.calibrated:
            return ResolutionTag(self.dpi, from_scanner=True)
        if _is_filler(self.dpi) or self._is_cameras(width, height):
            return None
        if self.other_dpi:
            claims = *reversed(self.other_dpi), self.dpi  # what the size implies comes first
            likeliest = next((dpi for dpi in claims if is_page(width, height, dpi)), claims[0])
            return ResolutionTag(likeliest, from_scanner=False)
        is_scan = is_page(width, height, self.dpi) or self._is_part_of_bed(width, height)
        return ResolutionTag(self.dpi, is_scan and SCANNER_DPI[0] <= self.dpi <= SCANNER_DPI[1])

    def _is_cameras(self, width: int, height: int) -> bool:
        lost_its_exif = self.dpi in CAMERA_DPI and is_camera_frame(width, height)
        return (
            self.photographed
            or bool(_CAMERAS.search(self.made_by))
            or (lost_its_exif and not self.names_scanner)
        )

    def _is_part_of_bed(self, width: int, height: int) -> bool:
        """A scanner's name outlives resizing, so the size has to vouch for it."""
        if not self.names_scanner or _EDITORS.search(self.made_by):
            return False
        short, long = sorted((width, height))
        if any(_is_near(long / short, b / a, DPI_TOLERANCE) for a, b in PAGES_MM.values()):
            return False  # a whole page, at a size that no page has
        bed_px = PAGES_MM["A4 and Letter bed"][0] / MM_PER_INCH * self.dpi
        return self.has_first_size or _is_near(width, bed_px, DPI_TOLERANCE)


def tidy_dpi(dpi: float) -> float:
    """300 for 299.9994: formats that count pixels per metre or centimetre cannot say it."""
    return float(round(dpi)) if abs(dpi - round(dpi)) < 0.03 else dpi


def is_same_dpi(one: float, other: float) -> bool:
    return _is_near(one, other, DPI_TOLERANCE)


def is_camera_frame(width: int, height: int) -> bool:
    short, long = sorted((width, height))
    return any(abs(long - short * ratio) < 1 for ratio in CAMERA_FRAMES)


def is_page(width: int, height: int, dpi: float) -> bool:
    short, long = (side / dpi * MM_PER_INCH for side in sorted((width, height)))
    return not is_camera_frame(width, height) and any(
        _is_near(short, a, PAGE_TOLERANCE) and _is_near(long, b, PAGE_TOLERANCE)
        for a, b in PAGES_MM.values()
    )


def read_exif(image: Image.Image) -> Tags:
    """The main and camera tags together, or none where they are too damaged to read."""
    try:
        exif = image.getexif()
        return {**exif.get_ifd(IFD.Exif), **exif}
    except Exception:  # Pillow raises many kinds, and the pixels may still be sound
        return {}


def is_photographed(exif: Tags) -> bool:
    return any(exif.get(tag) for tag in _EXPOSURE_TAGS)


def stated_resolution(image: Image.Image, exif: Tags) -> Resolution | None:
    """Along the stored rows and columns, before any turning."""
    blocks = [_header_tags(image), exif, _photoshop_tags(image), _xmp_tags(image)]
    return resolution_from(blocks, image.size)


def resolution_from(blocks: Sequence[Tags], size: Size) -> Resolution | None:
    """From each block of tags in a file: an editor may change one and leave the others."""
    stated = [dpi for tags in blocks if (dpi := _dpi(tags))]
    if not stated:
        return None
    first, *others = [dpi for dpi in stated if not _is_filler(max(dpi))] or stated[:1]
    names = (Base.Make, Base.Model, Base.Software)
    resolution = Resolution(
        *first,
        made_by=" ".join(str(tags.get(name, "")) for tags in blocks for name in names),
        photographed=any(map(is_photographed, blocks)),
    )
    claims = [max(dpi) for dpi in others]
    factor = next(filter(None, (_resized_by(tags, size) for tags in blocks)), None)
    if factor:
        claims.append(tidy_dpi(resolution.dpi * factor))
    other_dpi = tuple(dpi for dpi in claims if not is_same_dpi(dpi, resolution.dpi))
    return replace(resolution, other_dpi=other_dpi, has_first_size=factor == 1)


def _resized_by(tags: Tags, size: Size) -> float | None:
    """The present size over the recorded one; None if there is no record, or after a crop."""
    try:
        first = sorted(float(tags[tag]) for tag in (Base.ExifImageWidth, Base.ExifImageHeight))
        across, along = min(size) / first[0], max(size) / first[1]
    except (KeyError, TypeError, ValueError, ZeroDivisionError):
        return None
    return along if math.isclose(across, along, abs_tol=1 / first[0]) else None


def _header_tags(image: Image.Image) -> Tags:
    """With Pillow's `dpi` only where Pillow has read it, and not made it up."""
    tags: Tags = {Base.Software: image.info.get("Software", "")}
    if image.format in ("PNG", "BMP", "JPEG2000") or image.info.get("jfif_unit") in (1, 2):
        tags[Base.XResolution], tags[Base.YResolution] = image.info.get("dpi", (0, 0))
    return tags


def _photoshop_tags(image: Image.Image) -> Tags:
    block = image.info.get("photoshop", {}).get(_PHOTOSHOP_RESOLUTION, {})
    return {tag: block[tag.name] for tag in (Base.XResolution, Base.YResolution) if block}


def _xmp_tags(image: Image.Image) -> Tags:
    xmp = image.info.get("xmp")
    numbers = _XMP_NUMBER.findall(xmp) if isinstance(xmp, bytes) else []
    return {
        _XMP_TAGS[name.decode()]: Fraction(value.decode())
        for name, value in numbers
        if name.decode() in _XMP_TAGS
    }


def _dpi(tags: Tags) -> tuple[float, float] | None:
    try:
        per_inch = _UNITS_PER_INCH[tags.get(Base.ResolutionUnit, _INCH)]
        x = float(tags[Base.XResolution])
        x_dpi, y_dpi = x * per_inch, float(tags.get(Base.YResolution, x)) * per_inch
    except (KeyError, TypeError, ValueError, ZeroDivisionError):
        return None
    if x_dpi >= _LOWEST_DPI <= y_dpi and 1 / _MOST_UNEQUAL <= x_dpi / y_dpi <= _MOST_UNEQUAL:
        return tidy_dpi(x_dpi), tidy_dpi(y_dpi)
    return None


def _is_filler(dpi: float) -> bool:
    return any(_is_near(dpi, filler, 2 * DPI_TOLERANCE) for filler in FILLER_DPI)  # 28 per cm


def _is_near(value: float, ideal: float, tolerance: float) -> bool:
    return abs(value / ideal - 1) <= tolerance
