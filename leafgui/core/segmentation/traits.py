"""What an object looks like, in the few numbers that tell leaves from clutter."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.geometry.region import Region
from leafgui.core.segmentation.foreground import Residual

_MOST_SAMPLES = 1500
_LEAST_CHROMA = 6
_VIVID_CHROMA = 10
_PRINT_STEP = 8
_HUE_BINS = 8


@dataclass(frozen=True, eq=False)
class Traits:
    """Lengths are in the reduced picture's pixels; the rest are shares unless noted."""

    region: Region
    length: float
    width: float
    thickness: float  # of the widest disc that fits inside
    box_fill: float  # of the smallest rectangle around it
    disc_fill: float  # of the smallest circle around it
    solidity: float
    ruled: float  # of the outline: long straight runs that are parallel or square to each other
    on_frame: float  # of the outline
    off_page: float
    contrast: float  # distance from the background
    sharpness: float  # of the contrast that is gained within a pixel of the edge
    chroma: float
    plant: float  # coloured red, brown, yellow or green
    green: float
    foreign: float  # coloured blue, violet or pink
    hues: int  # distinct vivid hues
    printed: float  # covered with fine dark or light marks
    lightness: float  # above the background's, in L

    @property
    def area(self) -> int:
        return self.region.area_px

    @property
    def elongation(self) -> float:
        return self.length / self.width


def describe(region: Region, residual: Residual) -> Traits:
    """The shape, place and colour of a region, which is in the residual's own pixels."""
    solid = np.pad(region.filled().mask, 1).view(np.uint8)
    corner = region.x - 1, region.y - 1
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE, offset=corner)
    contour = max(contours, key=len)
    area = cv2.contourArea(contour)
    width, length = sorted(cv2.minAreaRect(contour)[1])
    x, y = contour[:, 0].T
    bottom, right = np.subtract(residual.distance.shape, 2)
    inside = np.flatnonzero(region.mask)
    ys, xs = np.divmod(inside[:: 1 + len(inside) // _MOST_SAMPLES], region.mask.shape[1])
    sample = ys + region.y, xs + region.x
    lab = np.column_stack([plane[sample] for plane in residual.planes])
    paper = np.column_stack([plane[sample] for plane in residual.background.planes])
    contrast = float(np.median(residual.distance[sample]))
    chroma, plant, green, foreign, hues = _colours(lab, paper)
    body = np.pad(region.mask, 1).view(np.uint8)
    return Traits(
        region=region,
        length=length + 1,
        width=width + 1,
        thickness=2 * float(cv2.distanceTransform(body, cv2.DIST_L2, 3).max()),
        box_fill=area / max(length * width, 1),
        disc_fill=area / max(np.pi * cv2.minEnclosingCircle(contour)[1] ** 2, 1),
        solidity=area / max(cv2.contourArea(cv2.convexHull(contour)), 1),
        ruled=_ruled(contour, length),
        on_frame=float(np.mean((x <= 1) | (y <= 1) | (x >= right) | (y >= bottom))),
        off_page=1 - float(residual.background.page[sample].mean()),
        contrast=contrast,
        sharpness=_step(residual.distance, x, y) / max(contrast, 1),
        chroma=chroma,
        plant=plant,
        green=green,
        foreign=foreign,
        hues=hues,
        printed=_printed(region.crop(residual.planes[0]), solid[1:-1, 1:-1]),
        lightness=float(np.median(lab[:, 0] - paper[:, 0])),
    )


def _step(distance: Array, x: Array, y: Array) -> float:
    """The typical range of values about the points of an outline."""
    stride = 1 + len(x) // 100
    dy, dx = np.mgrid[-1:2, -1:2].reshape(2, -1, 1)
    rows = np.clip(y[::stride] + dy, 0, distance.shape[0] - 1)
    columns = np.clip(x[::stride] + dx, 0, distance.shape[1] - 1)
    return float(np.median(np.ptp(distance[rows, columns], axis=0)))


def _printed(light: Array, solid: Array) -> float:
    inner = cv2.erode(solid, np.ones((5, 5), np.uint8), borderValue=(0,))
    marks = cv2.absdiff(light, cv2.blur(light, (5, 5))) > _PRINT_STEP
    return cv2.mean(marks.view(np.uint8), inner)[0]


def _ruled(contour: Array, length: float) -> float:
    corners = cv2.approxPolyDP(contour, max(1.5, 0.005 * length), True)[:, 0] @ (1, 1j)
    sides = corners - np.roll(corners, 1)
    long = sides[np.abs(sides) > max(0.12 * length, 8)]
    # Four times the angle is the same for sides that are parallel and sides that are square.
    aligned = np.abs(np.angle((long[:, None] / long) ** 4)) < np.radians(4 * 3)
    return float((aligned @ np.abs(long)).max(initial=0) / max(np.abs(sides).sum(), 1))


def _colours(lab: Array, paper: Array) -> tuple[float, float, float, float, int]:
    """The usual chroma, the shares of plant, green and foreign colours, and the vivid hues."""
    colour = lab[:, 1] + 1j * lab[:, 2]
    cast = complex(*paper[:, 1:].mean(axis=0))
    # Nearly white paper shows the colour of the light, which under a lamp is a strong yellow.
    if abs(cast) < (32 if 50 < np.angle(cast, deg=True) < 110 else 15):
        colour -= cast * np.minimum((lab[:, 0] + 16) / (paper[:, 0].mean() + 16), 1)
    chroma, hue = np.abs(colour), np.angle(colour, deg=True) % 360
    coloured, vivid = chroma > _LEAST_CHROMA, chroma > _VIVID_CHROMA
    counts = np.histogram(hue[vivid], _HUE_BINS, (0, 360))[0]
    return (
        float(np.median(chroma)),
        float(np.mean(coloured & (hue > 15) & (hue < 195))),
        float(np.mean(coloured & (hue > 100) & (hue < 195))),
        float(np.mean(vivid & (hue > 215) & (hue < 345))),
        int(np.count_nonzero(counts > 0.004 * len(lab))),
    )
