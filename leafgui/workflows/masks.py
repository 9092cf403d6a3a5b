"""Saving what segmentation found, as a mask and as outlines over the picture."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from leafgui.core.analysis import Analysis
from leafgui.core.arrays import RGB, Array
from leafgui.core.picture import Picture, shrink
from leafgui.storage.files import write_bytes
from leafgui.storage.images import encode_jpeg, encode_png
from leafgui.workflows.pages import Page

_OVERLAY_PX = 2000
_LEAF_RGB = (0, 114, 178)
_STALK_RGB = (213, 94, 0)


def file_stems(pages: Iterable[Page]) -> dict[Page, str]:
    """A name for each page's files, distinct even where letter case does not count."""
    stems: dict[Page, str] = {}
    repeats: dict[str, int] = {}
    for page in pages:
        base = Path(page.file.name).stem + (f"-page{page.number}" if page.count > 1 else "")
        stem = base
        while stem.casefold() in repeats:
            repeats[base.casefold()] += 1
            stem = f"{base}-{repeats[base.casefold()]}"
        repeats[stem.casefold()] = 1
        stems[page] = stem
    return stems


def write_masks(folder: Path, stem: str, picture: Picture, analysis: Analysis) -> Path:
    """Write both files, and return the mask's path."""
    path = folder / f"{stem}.mask.png"
    write_bytes(path, encode_png(page_mask(picture, analysis)))
    write_bytes(folder / f"{stem}.overlay.jpg", encode_jpeg(overlay(picture, analysis)))
    return path


def page_mask(picture: Picture, analysis: Analysis) -> Array:
    mask = np.zeros((picture.height, picture.width), np.uint8)
    for leaf in analysis.leaves:
        leaf.tissue.crop(mask)[leaf.tissue.mask] = 255
    return mask


def overlay(picture: Picture, analysis: Analysis) -> RGB:
    rgb = shrink(picture.rgb, _OVERLAY_PX).copy()
    zoom = rgb.shape[1] / picture.width
    width = max(1, round(max(rgb.shape) / 600))
    for number, leaf in enumerate(analysis.leaves, 1):
        points = np.rint(leaf.tissue.outline * zoom).astype(np.int32)
        cv2.polylines(rgb, [points], True, _LEAF_RGB, width, cv2.LINE_AA)
        if leaf.stalk:
            stalk = np.rint(leaf.stalk.outline * zoom).astype(np.int32)
            cv2.polylines(rgb, [stalk], True, _STALK_RGB, width, cv2.LINE_AA)
        corner = points.mean(axis=0).astype(int).tolist()
        for colour, weight in (((0, 0, 0), 3 * width), ((255, 255, 255), width)):
            cv2.putText(rgb, str(number), corner, 0, width / 2, colour, weight, cv2.LINE_AA)
    return rgb
