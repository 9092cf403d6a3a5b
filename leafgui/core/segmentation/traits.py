"""What an object looks like, in the few numbers that tell leaves from clutter."""

from math import log, pi, sqrt
from typing import NamedTuple

import cv2
import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.averages import median
from leafgui.core.geometry.morphology import with_margin
from leafgui.core.geometry.region import Region
from leafgui.core.segmentation.foreground import Residual

_MOST_SAMPLES = 1500
_LEAST_CHROMA = 6
_VIVID_CHROMA = 10
_PRINT_STEP = 8
_HUE_BINS = 8
_AROUND = np.mgrid[-1:2, -1:2].reshape(2, -1, 1)
_WINDOW = np.ones((5, 5), np.uint8)


class Traits(NamedTuple):
    """A network's inputs, so a change here needs new weights. Most are shares, from 0 to 1.

    Sizes and ratios are logarithms. Colours are in CIELAB, without the colour of the light.
    """

    size: float  # in the working copy's pixels
    page_share: float
    elongation: float
    thickness: float  # of the widest disc that fits inside, against the width
    stringiness: float  # the area against that disc's
    box_fill: float  # of the smallest rectangle around it
    squareness: float  # the same, stretched near 1
    roundness: float  # how nearly it fills the smallest circle around it
    convexity: float
    roughness: float  # the outline's length against its hull's
    holes: float
    ruled: float  # of the outline: long straight runs that are parallel or square to each other
    taper: float  # skewness along its axis
    lopsidedness: float  # skewness across its axis
    pointedness: float  # kurtosis along its axis
    on_frame: float  # of the outline
    inset: float  # from the frame
    off_page: float
    contrast: float  # distance from the background
    sharpness: float  # of the contrast that is gained within a pixel of the edge
    printed: float  # covered with fine dark or light marks
    lightness: float
    lighter: float  # than the background
    shading: float  # the spread of lightness
    a: float
    b: float
    chroma: float
    mottling: float  # the spread of colour
    plant: float  # coloured red, brown, yellow or green
    green: float
    foreign: float  # coloured blue, violet or pink
    hues: float  # the number of distinct vivid hues
    grain: float  # of the background


def describe(region: Region, residual: Residual) -> Traits:
    """The shape, place and colour of a region, which is in the residual's own pixels."""
    solid = with_margin(region.filled().mask).view(np.uint8)
    corner = region.x - 1, region.y - 1
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE, offset=corner)
    contour = max(contours, key=len)
    x, y = contour[:, 0].T
    height, width = residual.distance.shape
    insets = np.minimum(np.minimum(x, width - 1 - x), np.minimum(y, height - 1 - y))
    inside = np.flatnonzero(region.mask)
    ys, xs = np.divmod(inside[:: 1 + len(inside) // _MOST_SAMPLES], region.mask.shape[1])
    sample = ys + region.y, xs + region.x
    lab = np.column_stack([plane[sample] for plane in residual.planes])
    paper = np.column_stack([plane[sample] for plane in residual.background.planes])
    contrast = max(median(residual.distance[sample]), 1)
    return Traits(
        size=log(region.area_px),
        page_share=log(region.area_px / residual.distance.size),
        holes=sqrt(1 - region.area_px / cv2.countNonZero(solid)),
        on_frame=sqrt(np.mean(insets <= 1)),
        inset=log(0.01 + min(insets.min() / max(height, width), 0.04)),
        off_page=1 - float(residual.background.page[sample].mean()),
        contrast=log(contrast),
        sharpness=min(_step(residual.distance, x, y) / contrast, 1.5),
        printed=sqrt(_printed(region.crop(residual.planes[0]), solid[1:-1, 1:-1])),
        grain=log(0.5 + residual.background.noise),
        **_shape(region, contour),
        **_moments(xs + 1j * ys),
        **_colours(lab, paper),
    )


def _shape(region: Region, contour: Array) -> dict[str, float]:
    hull, area = cv2.convexHull(contour), cv2.contourArea(contour)
    width, length = sorted(cv2.minAreaRect(hull)[1])
    body = with_margin(region.mask).view(np.uint8)
    thickness = 2 * float(cv2.distanceTransform(body, cv2.DIST_L2, 3).max())
    box_fill = area / max(length * width, 1)
    return {
        "elongation": log((length + 1) / (width + 1)),
        "thickness": thickness / (width + 2),
        "stringiness": log(region.area_px / thickness**2),
        "box_fill": box_fill,
        "squareness": _nearness(box_fill),
        "roundness": _nearness(area / max(pi * cv2.minEnclosingCircle(hull)[1] ** 2, 1)),
        "convexity": _nearness(area / max(cv2.contourArea(hull), 1)),
        "roughness": log((cv2.arcLength(contour, True) + 1) / (cv2.arcLength(hull, True) + 1)),
        "ruled": _ruled(contour, length),
    }


def _nearness(share: float) -> float:
    """A share, stretched near 1, where made things part from grown ones."""
    return -log(1.03 - min(share, 1))


def _moments(points: Array) -> dict[str, float]:
    centred = points - points.mean()
    turned = centred * np.exp(-0.5j * np.angle(np.sum(centred * centred)))
    along, across = (each / sqrt(np.mean(each * each) + 0.1) for each in (turned.real, turned.imag))
    squares = along * along
    return {
        "taper": sqrt(abs(np.mean(along * across * across))),
        "lopsidedness": sqrt(
            abs(np.mean(across * squares)) + abs(np.mean(across * across * across))
        ),
        "pointedness": min(float(np.mean(squares * squares)), 3),
    }


def _step(distance: Array, x: Array, y: Array) -> float:
    """The typical range of values about the points of an outline."""
    stride = 1 + len(x) // 100
    dy, dx = _AROUND
    rows = np.clip(y[::stride] + dy, 0, distance.shape[0] - 1)
    columns = np.clip(x[::stride] + dx, 0, distance.shape[1] - 1)
    return median(np.ptp(distance[rows, columns], axis=0))


def _printed(light: Array, solid: Array) -> float:
    inner = cv2.erode(solid, _WINDOW, borderValue=(0,))
    marks = cv2.absdiff(light, cv2.blur(light, (5, 5))) > _PRINT_STEP
    return cv2.mean(marks.view(np.uint8), inner)[0]


def _ruled(contour: Array, length: float) -> float:
    corners = cv2.approxPolyDP(contour, max(1.5, 0.005 * length), True)[:, 0] @ (1, 1j)
    sides = corners - np.roll(corners, 1)
    long = sides[np.abs(sides) > max(0.12 * length, 8)]
    # Four times the angle is the same for sides that are parallel and sides that are square.
    aligned = np.abs(np.angle((long[:, None] / long) ** 4)) < np.radians(4 * 3)
    return float((aligned @ np.abs(long)).max(initial=0) / max(np.abs(sides).sum(), 1))


def _colours(lab: Array, paper: Array) -> dict[str, float]:
    light, colour = lab[:, 0], lab[:, 1] + 1j * lab[:, 2]
    cast = complex(*paper[:, 1:].mean(axis=0))
    # Nearly white paper shows the colour of the light, which under a lamp is a strong yellow.
    if abs(cast) < (32 if 50 < np.angle(cast, deg=True) < 110 else 15):
        colour -= cast * np.minimum((light + 16) / (paper[:, 0].mean() + 16), 1)
    chroma, hue = np.abs(colour), np.angle(colour, deg=True) % 360
    coloured, vivid = chroma > _LEAST_CHROMA, chroma > _VIVID_CHROMA
    counts = np.bincount((hue[vivid] * _HUE_BINS / 360).astype(int))
    return {
        "lightness": median(light),
        "lighter": median(light - paper[:, 0]),
        "shading": log(2 + light.std()),
        "a": median(colour.real),
        "b": median(colour.imag),
        "chroma": log(3 + median(chroma)),
        "mottling": log(2 + colour.std()),
        "plant": np.count_nonzero(coloured & (hue > 15) & (hue < 195)) / len(lab),
        "green": np.count_nonzero(coloured & (hue > 100) & (hue < 195)) / len(lab),
        "foreign": sqrt(np.count_nonzero(vivid & (hue > 215) & (hue < 345)) / len(lab)),
        "hues": float(np.count_nonzero(counts > 0.004 * len(lab))),
    }
