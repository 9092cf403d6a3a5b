"""LabelMe's JSON, as its 6.3 reader takes it."""

import base64
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import RGB, Points
from leafgui.storage.files import write_bytes
from leafgui.storage.images.loader import decode, encode_jpeg

_LABELME_VERSION = "6.3.1"
_TOLERANCE_PX = 1
_NO_KEYWORD = "unlabelled"


def write_labelme(
    path: Path,
    rgb: RGB,
    image_name: str,
    shapes: Iterable[tuple[Points, Sequence[str]]],
    provenance: dict[str, Any],
) -> None:
    """A shape's first word is its label, and the others are its flags.

    The picture goes inside, since LabelMe cannot open a PDF, a HEIC or a TIFF's later pages.
    """
    document = {
        "version": _LABELME_VERSION,
        "flags": {},
        "shapes": [_shape(outline, words) for outline, words in shapes],
        "imagePath": image_name,
        "imageData": base64.b64encode(encode_jpeg(rgb)).decode(),
        "imageHeight": rgb.shape[0],
        "imageWidth": rgb.shape[1],
        "leafgui": provenance,
    }
    write_bytes(path, json.dumps(document).encode())


def picture_in(path: Path) -> RGB:
    try:
        return decode(base64.b64decode(json.loads(path.read_bytes())["imageData"]))
    except (KeyError, TypeError, ValueError) as error:
        raise LeafguiError(f"{path} holds no picture.") from error


def _shape(outline: Points, words: Sequence[str]) -> dict[str, Any]:
    corners = cv2.approxPolyDP(outline.astype(np.float32), _TOLERANCE_PX, True)[:, 0]
    points = corners if len(corners) >= 3 else outline
    return {
        "label": words[0] if words else _NO_KEYWORD,
        # LabelMe counts from a pixel's corner, and Leafgui from its centre.
        "points": (points.astype(float) + 0.5).round(1).tolist(),
        "group_id": None,
        "description": "",
        "shape_type": "polygon",
        "flags": dict.fromkeys(words[1:], True),
        "mask": None,
    }
