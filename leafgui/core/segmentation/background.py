"""Find the plain surface that the leaves lie on, and its colour under every pixel."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask
from leafgui.core.averages import median
from leafgui.core.geometry.morphology import SQUARE
from leafgui.core.geometry.region import Region
from leafgui.core.picture import shrink

_SURVEY_PX = 140
_LEAST_STEP = 3.0
_LEAST_ZONE_SHARE = 2e-3
_LEAST_SURFACE_SHARE = 0.03
_LEAST_SHEET_SHARE = 0.08
_SAME_COLOUR = 7.0
_GREENER = 6.0
_MOST_ZONES = 12
_RIM = np.ones((9, 9), np.uint8)
_NEAR = 5.0
_MOST_DISORDER = 1.75
# Light changes lightness far more than hue, so lightness counts for less.
_WEIGHTS = np.array([0.4, 1, 1], np.float32)


@dataclass(frozen=True, eq=False)
class Background:
    """The surface's L, a and b as if nothing lay on it, its noise, and where it extends.

    The `planes` and `page` are (height, width). `noise` is the median difference between the bare
    surface and the planes, in CIELAB units with lightness at a lower weight. Soil, foliage and
    patterned cloth are not `plain`: the planes are then a poor account of what lies behind a leaf.
    """

    planes: tuple[Array, ...]
    noise: float
    page: Mask
    plain: bool

    def colour_under(self, region: Region) -> list[float]:
        """The mean L, a and b in a region's box."""
        return [cv2.mean(region.crop(plane))[0] for plane in self.planes]


def lab_planes(rgb: RGB) -> tuple[Array, ...]:
    """CIE L (0 to 100), a and b, each (height, width) float32, by OpenCV's quick 8-bit tables."""
    light, a, b = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab))
    return light * np.float32(100 / 255), a - np.float32(128), b - np.float32(128)


def find_background(rgb: RGB, zoom: float = 1) -> Background:
    """The background of a picture (height, width, 3), at the same size.

    It is the widest smooth surface, or a sheet that lies on it. A robust quadratic fit follows
    uneven light, and what the fit leaves over is carried under the objects by an image pyramid.
    `zoom` makes the survey finer, to see between crowded leaves.
    """
    lab = cv2.merge(lab_planes(shrink(rgb, round(zoom * _SURVEY_PX))))
    surface = _surface(lab)
    trend, bare = _trend(lab, surface)
    field = trend + _spread(lab - trend, bare)
    noise = median(_length((lab - field)[bare]))
    size = rgb.shape[1::-1]
    page = cv2.fillConvexPoly(np.zeros(surface.shape, np.uint8), _hull(surface), (255,))
    planes = tuple(cv2.resize(plane, size) for plane in cv2.split(field))
    plain = _disorder(lab, trend, field, surface, page) < _MOST_DISORDER
    return Background(planes, noise, cv2.resize(page, size) > 127, plain)


def background_around(rgb: RGB, covered: Mask, first: Background) -> Background:
    """A `first` estimate made again, without the pixels (height, width) that objects cover."""
    lab = cv2.merge(lab_planes(shrink(rgb, _SURVEY_PX)))
    cover = cv2.resize(covered * np.uint8(255), lab.shape[1::-1], interpolation=cv2.INTER_AREA)
    bare = cv2.dilate(cover, SQUARE) == 0
    if bare.mean() < _LEAST_SURFACE_SHARE:
        return first
    trend, _ = _trend(lab, bare)
    field = cv2.resize(trend + _spread(lab - trend, bare), rgb.shape[1::-1])
    return replace(first, planes=tuple(cv2.split(field)))


def _disorder(lab: Array, trend: Array, field: Array, surface: Mask, page: Array) -> float:
    """The sum of four signs of a scene, each near 1 outdoors and near 0 on paper.

    Texture and strange colours are sought along the page's rim, where leaves seldom lie.
    """
    rim = page > cv2.erode(page, _RIM, borderValue=(0,))
    texture = median(_steps(lab)[rim]) / 3.5
    blotches = median(_length(lab - trend)[surface]) / 4
    strange = 1.5 * np.mean(_length(lab - field)[rim] > _NEAR)
    return float(texture + blotches + strange + np.mean(page == 0))


def _steps(lab: Array) -> Array:
    return _length(cv2.morphologyEx(lab, cv2.MORPH_GRADIENT, SQUARE))


def _length(difference: Array) -> Array:
    return np.asarray(np.sqrt(np.square(difference) @ np.square(_WEIGHTS)))


def _surface(lab: Array) -> Mask:
    """The smooth surface that spans the most, or else a sheet that lies on it."""
    surfaces = _smooth_surfaces(lab)
    if not surfaces:
        return np.ones(lab.shape[:2], bool)
    widest = max(surfaces, key=_span)
    sheets = [zone for zone in surfaces if zone is not widest and _is_sheet(zone, widest, lab)]
    return max(sheets, key=np.count_nonzero, default=widest)


def _span(zone: Mask) -> float:
    """A background reaches around things and into the corners, even if little of it shows."""
    corners = np.count_nonzero(zone[[0, 0, -1, -1], [0, -1, 0, -1]])
    return float(cv2.contourArea(_hull(zone)) * zone.mean() ** 0.15 * (1 + 0.06 * corners))


def _smooth_surfaces(lab: Array) -> list[Mask]:
    """Zones without edges. Those of one colour are one surface, which an object may have cut."""
    steps = _steps(lab)
    smooth = steps <= max(_LEAST_STEP, 2 * np.quantile(steps, 0.3))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(smooth.view(np.uint8), connectivity=4)
    areas = stats[1:, cv2.CC_STAT_AREA]
    order = np.argsort(-areas)[:_MOST_ZONES]
    surfaces: list[tuple[Array, Mask]] = []
    for index in order[areas[order] >= _LEAST_ZONE_SHARE * smooth.size]:
        zone = labels == index + 1
        colour = np.array(cv2.mean(lab, zone.view(np.uint8))[:3])
        for other_colour, surface in surfaces:
            if _length(colour - other_colour) < _SAME_COLOUR:
                surface |= zone
                break
        else:
            surfaces.append((colour, zone))
    return [zone for _, zone in surfaces if zone.mean() >= _LEAST_SURFACE_SHARE]


def _is_sheet(zone: Mask, table: Mask, lab: Array) -> bool:
    """A large four-sided zone with leaves on it, or anything at all if it is the lighter."""
    if zone.mean() < _LEAST_SHEET_SHARE:
        return False
    hull, filled = _hull(zone), Region(zone).filled()
    corners = cv2.approxPolyDP(hull, 0.02 * cv2.arcLength(hull, True), True)
    if len(corners) > 6 or cv2.contourArea(corners) < 0.92 * cv2.contourArea(hull):
        return False
    if filled.area_px < 0.66 * np.prod(cv2.minAreaRect(hull)[1]):
        return False
    inside = cv2.fillConvexPoly(np.zeros(zone.shape, np.uint8), hull, (1,)).view(bool)
    green = ~zone & ~table & (lab[..., 1] < min(lab[zone, 1].mean(), 0) - _GREENER)
    on_it, beside_it = np.count_nonzero(green & inside), np.count_nonzero(green & ~inside)
    if max(on_it, beside_it) > _LEAST_ZONE_SHARE * zone.size:
        return bool(on_it > beside_it / 2)
    lighter = lab[zone, 0].mean() > lab[table, 0].mean() + _SAME_COLOUR
    return bool(lighter and filled.area_px > np.count_nonzero(zone))


def _hull(zone: Mask) -> Array:
    contours, _ = cv2.findContours(zone.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.convexHull(np.concatenate(contours))


def _trend(lab: Array, surface: Mask) -> tuple[Array, Mask]:
    """A quadratic fitted to the surface, and the part of the surface that stays close to it."""
    height, width = surface.shape
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j].astype(np.float32).reshape(2, -1)
    terms = np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y])
    colours, bare = lab.reshape(-1, 3), surface.ravel()
    # The penalty keeps the fit level where only a corner or two of the surface shows.
    penalty = np.diag([0, 1, 1, 1, 1, 1]).astype(np.float32)
    for _ in range(3):
        known = terms * bare[:, None]
        trend = terms @ np.linalg.solve(known.T @ terms + penalty, known.T @ colours)
        gaps = _length(colours - trend)
        bare = surface.ravel() & (gaps <= max(_SAME_COLOUR, 3 * median(gaps[bare])))
    return trend.reshape(lab.shape), bare.reshape(surface.shape)


def _spread(values: Array, known: Mask) -> Array:
    """Known values, smoothed, and carried into the gaps from ever coarser copies."""
    weights = np.repeat(known[..., None], 3, axis=2).astype(np.float32)
    levels: list[tuple[Array, Array]] = [(values * weights, weights)]
    while max(levels[-1][1].shape[:2]) > 2:
        levels.append((cv2.pyrDown(levels[-1][0]), cv2.pyrDown(levels[-1][1])))
    field = np.zeros_like(levels[-1][0])
    for total, weight in reversed(levels[1:]):
        field = (total + 0.1 * cv2.resize(field, total.shape[1::-1])) / (weight + 0.1)
    return cv2.resize(field, known.shape[::-1])
