"""Saving what segmentation found, as a mask and as outlines over the picture."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np

from leafgui.core.analysis import Analysis
from leafgui.core.arrays import RGB, Array
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture, shrink
from leafgui.core.pressed import STALK, Pressed
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.guard import check_outputs
from leafgui.storage.images.masks import mask_paths, overlay_of, write_mask_pair
from leafgui.storage.signatures import MASK
from leafgui.workflows.export.stems import Stems, free_stems
from leafgui.workflows.pages.pages import Page, inputs_of

_NAME_IN_FILE = 40  # Characters, each of up to four of a file name's 255 bytes.
_OVERLAY_PX = 2000
_LEAF_RGB = (0, 114, 178)
_STALK_RGB = (213, 94, 0)


class PageMasks:
    """Where each page's mask and overlay go. Making one checks that all may be written."""

    def __init__(self, pages: Sequence[Page], folder: Path) -> None:
        self._folder = folder
        self._stems = Stems(pages, folder, MASK, overlay_of)
        _check(folder, self._stems.of.values(), inputs_of(pages))

    def write(self, page: Page, picture: Picture, analysis: Analysis) -> Path:
        """Write both files, and return the mask's path."""
        stem, origin = self._stems.of[page], self._stems.origin(page)
        pair = page_mask(picture, analysis), overlay(picture, analysis)
        return write_mask_pair(self._folder, stem, origin, *pair)


class SpecimenMasks:
    """The same for the crops of a collection."""

    def __init__(self, collection: Collection, specimens: Sequence[Specimen], folder: Path) -> None:
        self._folder = folder
        self._origins = {
            specimen: f"{record.sha256}-{specimen.page}"
            for specimen, record in zip(specimens, collection.records(specimens), strict=True)
        }
        self._stems = free_stems(
            {specimen: _stem(specimen) for specimen in specimens},
            folder,
            MASK,
            lambda specimen, _, origin: origin in (None, self._origins[specimen]),
        )
        _check(folder, self._stems.values(), [])

    def write(self, specimen: Specimen, leaf: Pressed) -> Path:
        tissue, stalk = Region(leaf.parts > 0), Region(leaf.parts == STALK)
        rgb = shrink(leaf.rgb, _OVERLAY_PX).copy()
        _trace(rgb, rgb.shape[1] / leaf.rgb.shape[1], tissue, stalk if stalk.area_px else None)
        stem, origin = self._stems[specimen], self._origins[specimen]
        return write_mask_pair(self._folder, stem, origin, tissue.mask * np.uint8(255), rgb)


def _check(folder: Path, stems: Iterable[str], inputs: Iterable[Path]) -> None:
    check_outputs(
        (path for stem in stems for path in mask_paths(folder, stem)), inputs, named=False
    )


def _stem(specimen: Specimen) -> str:
    """Only letters and digits of a name reach a path."""
    return "_".join([*re.findall(r"[^\W_]+", specimen.species[:_NAME_IN_FILE]), str(specimen.id)])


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
