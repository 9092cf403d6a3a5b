"""Drawn rulers and pages, and a camera to see them with, so that the true scale is known."""

from dataclasses import dataclass
from io import BytesIO

import cv2
import numpy as np
import pypdfium2

from leafgui.core.calibration.sheet import PAPERS
from leafgui.core.picture import MM_PER_INCH
from leafgui.core.pressed import moved
from leafgui.plots.sheet import draw_sheets

PX_PER_MM = 10
# The distance between ticks in mm, and at which intervals they grow longer.
GRADUATIONS = {
    "mm": (1, (5, 10)),
    "half mm": (0.5, (2, 10, 20)),
    "1/8 inch": (MM_PER_INCH / 8, (2, 4, 8)),
    "1/16 inch": (MM_PER_INCH / 16, (2, 4, 8, 16)),
    "1/10 inch": (MM_PER_INCH / 10, (5, 10)),
    "2 mm": (2, (5,)),
    "comb": (1, (1,)),
}
_FINE = 3


def ruler(kind, length_mm=150, ticks_mm=(3, 7), ground=235, ink=30, other_edge=None):
    """A grey picture of a ruler 30 mm wide, with its shortest and longest ticks as given."""
    px = PX_PER_MM * _FINE
    face = np.full((30 * px, round((length_mm + 10) * px)), ground, np.uint8)
    for edge in filter(None, (other_edge, kind)):
        face = np.ascontiguousarray(face[::-1, ::-1])
        pitch, intervals = GRADUATIONS[edge]
        lengths = np.linspace(*ticks_mm, len(intervals) + 1)
        for n in range(int(length_mm / pitch) + 1):
            x, rank = round((5 + n * pitch) * px), sum(n % each == 0 for each in intervals)
            face[: round(lengths[rank] * px), x - 3 : x + 3] = ink
            if rank == len(intervals) > 1:
                place = x - px, round((ticks_mm[1] + 4) * px)
                cv2.putText(face, str(n // intervals[-1]), place, 0, 3.5, ink, 8)
    return cv2.resize(face, None, fx=1 / _FINE, fy=1 / _FINE, interpolation=cv2.INTER_AREA)


def page_with(thing, centre_mm=(130, 160), turn_deg=0.0, size_mm=(260, 200)):
    """White paper with a grey picture laid on it."""
    page = np.full((size_mm[1] * PX_PER_MM, size_mm[0] * PX_PER_MM), 245, np.uint8)
    middle = np.array(thing.shape[::-1]) / 2
    place = cv2.getRotationMatrix2D(middle.tolist(), turn_deg, 1)
    place[:, 2] += np.multiply(centre_mm, PX_PER_MM) - middle
    cv2.warpAffine(thing, place, page.shape[::-1], page, borderMode=cv2.BORDER_TRANSPARENT)
    return cv2.cvtColor(page, cv2.COLOR_GRAY2RGB)


def printed(pdf, number=0):
    """A page of a PDF, given as bytes."""
    page = pypdfium2.PdfDocument(BytesIO(pdf))[number]
    return np.array(page.render(PX_PER_MM * MM_PER_INCH / 72).to_pil().convert("RGB"))


@dataclass(frozen=True)
class Camera:
    """It leans `tilt_deg` towards `bearing_deg`. `focal` is a share of the photo's diagonal."""

    px_per_mm: float = 5
    tilt_deg: float = 0
    bearing_deg: float = 0
    roll_deg: float = 0
    focal: float = 0.7
    size: tuple[int, int] = (1600, 1200)

    def view(self, page):
        """The homography from a page's pixels to the photo's."""
        focal_px, bearing = self.focal * np.hypot(*self.size), np.radians(self.bearing_deg)
        lean = np.radians(self.tilt_deg) * np.array([np.cos(bearing), np.sin(bearing), 0])
        roll = np.array([0, 0, np.radians(self.roll_deg)])
        pose = cv2.Rodrigues(roll)[0] @ cv2.Rodrigues(lean)[0]
        pose[:, 2] = 0, 0, focal_px * PX_PER_MM / self.px_per_mm
        lens = [[focal_px, 0, self.size[0] / 2], [0, focal_px, self.size[1] / 2], [0, 0, 1]]
        return lens @ pose @ [[1, 0, -page.shape[1] / 2], [0, 1, -page.shape[0] / 2], [0, 0, 1]]

    def photo(self, page, table=(245, 245, 245)):
        """With a soft lens, uneven light and JPEG's losses."""
        soft = cv2.GaussianBlur(page, (0, 0), 0.5 * PX_PER_MM / self.px_per_mm)
        rgb = cv2.warpPerspective(soft, self.view(page), self.size, borderValue=table)
        rgb = (rgb * np.linspace(0.82, 1, self.size[0], dtype="f4")[:, None]).astype(np.uint8)
        return cv2.imdecode(cv2.imencode(".jpg", rgb, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], 1)

    def error(self, page, scale, centre_mm=(130, 80)):
        """By what share the side of a 40 mm square on the page is misjudged, from its area."""
        square = np.add(centre_mm, [[-20, -20], [20, -20], [20, 20], [-20, 20]]) * PX_PER_MM
        seen = moved(square, self.view(page))
        if scale.straighten is not None:
            seen = moved(seen, scale.straighten)
        return np.sqrt(cv2.contourArea(seen.astype("f4"))) * scale.mm_per_px / 40 - 1


def chance_ruler(seed):
    """A kind of ruler, a page with one on it, and a camera. Every other pair is tilted."""
    rng = np.random.default_rng(seed)
    kind, other = (("mm", None), ("1/16 inch", None), ("mm", "1/16 inch"), ("1/8 inch", None))[
        rng.integers(4)
    ]
    ground, ink = ((235, 30), (170, 50), (245, 90), (30, 220))[rng.integers(4)]
    ticks_mm = rng.uniform(2, 3.5), rng.uniform(6, 9)
    face = ruler(kind, rng.uniform(80, 200), ticks_mm, ground, ink, other)
    tilt = rng.uniform(3, 20) if seed % 2 else 0
    angles = rng.uniform(0, 360, 2)
    camera = Camera(rng.uniform(4, 6.5), tilt, *angles, focal=rng.uniform(0.6, 1.1))
    return kind, page_with(face, (130, 150), rng.uniform(-10, 10)), camera


def sheet_page(paper="a4", sample=None):
    with BytesIO() as file:
        draw_sheets(file, PAPERS[paper], [sample], sample or "")
        return printed(file.getvalue())


def lay(page, rgb, mask, centre_mm, length_mm):
    """Put a leaf on a page with its longer side at this length, and give its area in mm²."""
    zoom = length_mm * PX_PER_MM / max(mask.shape)
    rgb, cover = (cv2.resize(each, None, fx=zoom, fy=zoom) for each in (rgb, mask.astype("f4")))
    left, top = (np.multiply(centre_mm, PX_PER_MM) - np.array(cover.shape[::-1]) / 2).astype(int)
    place = page[top : top + cover.shape[0], left : left + cover.shape[1]]
    place[cover > 0.5] = rgb[cover > 0.5]
    return np.count_nonzero(cover > 0.5) / PX_PER_MM**2
