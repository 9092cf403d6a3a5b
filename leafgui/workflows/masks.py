"""Saving what segmentation found, as a mask and as outlines over the picture."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from leafgui.core.analysis import Analysis
from leafgui.core.arrays import RGB, Array
from leafgui.core.errors import LeafguiError
from leafgui.core.picture import Picture, shrink
from leafgui.core.pressed import STALK, Pressed
from leafgui.core.region import Region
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
    mask_path, overlay_path = mask_paths(folder, stem)
    write_bytes(mask_path, encode_png(page_mask(picture, analysis)))
    write_bytes(overlay_path, encode_jpeg(overlay(picture, analysis)))
    return mask_path


def write_specimen_masks(folder: Path, stem: str, leaf: Pressed) -> Path:
    """The same for a leaf's own crop."""
    mask_path, overlay_path = mask_paths(folder, stem)
    tissue, stalk = Region(leaf.parts > 0), Region(leaf.parts == STALK)
    rgb = shrink(leaf.rgb, _OVERLAY_PX).copy()
    _trace(rgb, rgb.shape[1] / leaf.rgb.shape[1], tissue, stalk if stalk.area_px else None)
    write_bytes(mask_path, encode_png(tissue.mask * np.uint8(255)))
    write_bytes(overlay_path, encode_jpeg(rgb))
    return mask_path


def mask_paths(folder: Path, stem: str) -> tuple[Path, Path]:
    return folder / f"{stem}.mask.png", folder / f"{stem}.overlay.jpg"


def protect_pictures(pages: Iterable[Page], targets: Iterable[Path]) -> None:
    """Refuse to write over a page's file, by whatever path or link it is reached."""
    originals = {_identity(page.file.path) for page in pages} - {None}
    for target in targets:
        if _identity(target) in originals:
            raise LeafguiError(f"{target} is one of the pictures. Choose another place to write.")


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def page_mask(picture: Picture, analysis: Analysis) -> Array:
    mask = np.zeros((picture.height, picture.width), np.uint8)
    for leaf in analysis.leaves:
        leaf.tissue.crop(mask)[leaf.tissue.mask] = 255
    return mask


def overlay(picture: Picture, analysis: Analysis) -> RGB:
    rgb = shrink(picture.rgb, _OVERLAY_PX).copy()
    zoom = rgb.shape[1] / picture.width
    width = _line_width(rgb)
    for number, leaf in enumerate(analysis.leaves, 1):
        _trace(rgb, zoom, leaf.tissue, leaf.stalk)
        corner = (leaf.tissue.outline.mean(axis=0) * zoom).astype(int).tolist()
        for colour, weight in (((0, 0, 0), 3 * width), ((255, 255, 255), width)):
            cv2.putText(rgb, str(number), corner, 0, width / 2, colour, weight, cv2.LINE_AA)
    return rgb


def _trace(rgb: RGB, zoom: float, tissue: Region, stalk: Region | None) -> None:
    for region, colour in ((tissue, _LEAF_RGB), (stalk, _STALK_RGB)):
        if region:
            points = np.rint(region.outline * zoom).astype(np.int32)
            cv2.polylines(rgb, [points], True, colour, _line_width(rgb), cv2.LINE_AA)


def _line_width(rgb: RGB) -> int:
    return max(1, round(int(max(rgb.shape)) / 600))
