"""The resolution that a file states, and whether it is clearly a scanner's."""

import re
from dataclasses import dataclass
from typing import Any

from PIL import Image
from PIL.ExifTags import IFD, Base

from leafgui.core.picture import MM_PER_INCH, ResolutionTag

SCANNER_DPI = (100, 1200)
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
CAMERA_FRAMES = (4 / 3, 3 / 2)  # exact ratios that no page has, though some come close

_LOWEST_DPI = 10  # writers with nothing to say put 0 or 1
_MOST_UNEQUAL = 8
_BMP_FILLER_DPI = (72, 96)  # a BMP cannot leave its resolution out
_INCH, _CENTIMETRE = 2, 3
_UNITS_PER_INCH = {_INCH: 1.0, _CENTIMETRE: 2.54}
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
_PHONE_APPS = re.compile(
    r"camscanner|intsig|adobe scan|genius scan|(office|microsoft) lens|scanner pro|\bios\b|android",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Resolution:
    """What a file says of how it was made."""

    x_dpi: float
    y_dpi: float
    made_by: str = ""
    photographed: bool = False

    @property
    def dpi(self) -> float:
        """Of the picture with square pixels: the finer direction keeps its detail."""
        return max(self.x_dpi, self.y_dpi)

    def square_size(self, width: int, height: int) -> tuple[int, int]:
        return round(width * self.dpi / self.x_dpi), round(height * self.dpi / self.y_dpi)

    def tag(self, width: int, height: int) -> ResolutionTag:
        """The tag of a picture of this size in square pixels."""
        from_scanner = (
            SCANNER_DPI[0] <= self.dpi <= SCANNER_DPI[1]
            and not self.photographed
            and not _PHONE_APPS.search(self.made_by)
            and (_is_page(width, height, self.dpi) or bool(_SCANNERS.search(self.made_by)))
        )
        return ResolutionTag(self.dpi, from_scanner)


def tidy_dpi(dpi: float) -> float:
    """300 for 299.9994: formats that count pixels per metre or centimetre cannot say it."""
    return float(round(dpi)) if abs(dpi - round(dpi)) < 0.03 else dpi


def read_exif(image: Image.Image) -> dict[int, Any]:
    """The main and camera tags together, or none where they are too damaged to read."""
    try:
        exif = image.getexif()
        return {**exif.get_ifd(IFD.Exif), **exif}
    except Exception:  # Pillow raises many kinds, and the pixels may still be sound
        return {}


def stated_resolution(image: Image.Image, exif: dict[int, Any]) -> Resolution | None:
    """Along the stored rows and columns, before any turning."""
    return resolution_from(exif, _header_dpi(image), str(image.info.get("Software", "")))


def resolution_from(
    exif: dict[int, Any], header_dpi: tuple[float, float] | None = None, software: str = ""
) -> Resolution | None:
    dpi = header_dpi or _exif_dpi(exif)
    if dpi is None:
        return None
    names = [str(exif.get(tag, "")) for tag in (Base.Make, Base.Model, Base.Software)]
    return Resolution(
        *dpi,
        made_by=" ".join([*names, software]),
        photographed=any(exif.get(tag) for tag in _EXPOSURE_TAGS),
    )


def _header_dpi(image: Image.Image) -> tuple[float, float] | None:
    """Pillow's `dpi`, only where Pillow has read it and not made it up."""
    if image.format not in ("PNG", "BMP") and image.info.get("jfif_unit") not in (1, 2):
        return None
    dpi = _plausible(*image.info.get("dpi", (0, 0)))
    return None if dpi and image.format == "BMP" and dpi[0] in _BMP_FILLER_DPI else dpi


def _exif_dpi(exif: dict[int, Any]) -> tuple[float, float] | None:
    try:
        per_inch = _UNITS_PER_INCH[exif.get(Base.ResolutionUnit, _INCH)]
        x = exif[Base.XResolution]
        return _plausible(float(x) * per_inch, float(exif.get(Base.YResolution, x)) * per_inch)
    except (KeyError, TypeError, ValueError, ZeroDivisionError):
        return None


def _plausible(x_dpi: float, y_dpi: float) -> tuple[float, float] | None:
    if x_dpi >= _LOWEST_DPI <= y_dpi and 1 / _MOST_UNEQUAL <= x_dpi / y_dpi <= _MOST_UNEQUAL:
        return tidy_dpi(float(x_dpi)), tidy_dpi(float(y_dpi))
    return None


def _is_page(width: int, height: int, dpi: float) -> bool:
    short, long = sorted((width, height))
    if any(abs(long - short * ratio) < 1 for ratio in CAMERA_FRAMES):
        return False
    sides_mm = short / dpi * MM_PER_INCH, long / dpi * MM_PER_INCH
    return any(
        all(
            abs(side / ideal - 1) <= PAGE_TOLERANCE
            for side, ideal in zip(sides_mm, page, strict=True)
        )
        for page in PAGES_MM.values()
    )
