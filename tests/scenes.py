"""Drawn leaves on backgrounds that are not plain, and the tracer to outline them."""

import os
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from leafgui.core.geometry.region import enclosed_by
from leafgui.core.models import TRACER_MODEL
from leafgui.storage import models
from tests.blades import blade_outline

MAIN, BESIDE = (400, 320), (680, 470)


def soil(width=800, height=600):
    rng = np.random.default_rng(0)
    clods = rng.normal(1, 0.35, (height // 20, width // 20, 1)) * (120, 88, 66)
    clods += rng.normal(0, 10, clods.shape)
    return cv2.resize(clods.clip(0, 255).astype(np.uint8), (width, height))


def lay(rgb, kind, centre, length_px, colour=(70, 140, 50)):
    """Paints a blade on the picture, and gives its true region."""
    outline = blade_outline(kind, length_px=length_px)
    leaf = enclosed_by(outline - outline.mean(axis=0) + centre)
    leaf.crop(rgb)[leaf.mask] = colour
    return leaf


@cache
def leaves_on_soil():
    """The picture, its main leaf, and a smaller one beside it."""
    rgb = soil()
    main = lay(rgb, "Quercus robur", MAIN, 380)
    return rgb, main, lay(rgb, "Betula pendula", BESIDE, 170, (110, 160, 60))


def tracer_folder():
    if not os.environ.get("LEAFGUI_TRACER"):
        pytest.skip(f"needs {TRACER_MODEL.repository}: set LEAFGUI_TRACER to its folder")
    return Path(os.environ["LEAFGUI_TRACER"]).resolve()


def install_tracer():
    """By a link to its file, so that removing it again harms nothing."""
    source, folder = tracer_folder(), models.folder_of(TRACER_MODEL)
    folder.mkdir()
    for file in TRACER_MODEL.files:
        (folder / file.name).symlink_to(source / file.name)
