"""The calibration that ImageJ and Fiji save in a TIFF."""

import re

from PIL.ExifTags import Base

from leafgui.core.picture import MM_PER_INCH
from leafgui.storage.images.resolution import FILLER_DPI, Resolution, Tags, tidy_dpi

_UNITS_MM = {
    r"nm|nanomet(er|re)s?": 1e-6,
    r"(u|â?µ|μ|\\u00b5|\\u03bc)m|microns?|micromet(er|re)s?": 1e-3,
    r"mm|millimet(er|re)s?": 1.0,
    r"cm|centimet(er|re)s?": 10.0,
    r"dm|decimet(er|re)s?": 100.0,
    r"m|met(er|re)s?": 1000.0,
    r'in|inch(es)?|"': MM_PER_INCH,
    r"ft|foot|feet": 12 * MM_PER_INCH,
}


def imagej_resolution(description: object, tags: Tags) -> Resolution | None:
    """The description names the unit, and the resolution tags count pixels to that unit."""
    if not isinstance(description, str) or not description.startswith("ImageJ="):
        return None
    fields = dict(re.findall(r"^(\w+)=(.*)$", description, re.MULTILINE))
    unit = fields.get("unit", "")
    x_mm, y_mm = _unit_mm(unit), _unit_mm(fields.get("yunit", unit))
    x = float(tags.get(Base.XResolution, 0))
    y = float(tags.get(Base.YResolution, x))
    if not (x_mm and y_mm and x > 0 and y > 0):
        return None
    x_dpi, y_dpi = x * (MM_PER_INCH / x_mm), y * (MM_PER_INCH / y_mm)
    if min(x_dpi, y_dpi) >= min(FILLER_DPI):  # rounding would spoil a coarse calibration
        x_dpi, y_dpi = tidy_dpi(x_dpi), tidy_dpi(y_dpi)
    # ImageJ saves the tag of any file that it opened in the same way, even a camera's.
    is_inherited = x_dpi in FILLER_DPI or (x_mm == MM_PER_INCH and x_dpi.is_integer())
    return Resolution(x_dpi, y_dpi, calibrated=not is_inherited)


def _unit_mm(unit: str) -> float | None:
    known = (mm for names, mm in _UNITS_MM.items() if re.fullmatch(names, unit.strip().lower()))
    return next(known, None)
