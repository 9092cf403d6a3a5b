"""A specimen's amended axis, terms and intact outline, which are kept in the recipe of its page."""

import json
import sqlite3

import cv2
import numpy as np

from leafgui import LeafguiError
from leafgui.core.geometry.region import Region
from leafgui.core.pressed import Pressed, crop_warp
from leafgui.core.scale import stated_scale
from leafgui.core.shape.amendments import amendments_of
from leafgui.storage.work.recipes import UNREADABLE, NewerRecipeError, recipe_from

TO_CROP = "to_crop"
"""In a specimen's recipe, its homography, if that was read from the page and not stated."""

_AMENDED = """
SELECT bbox, recipe FROM specimens
WHERE id = ? AND CASE WHEN json_valid(recipe) THEN json_array_length(recipe, '$.amendments') END"""


def with_amendments(db: sqlite3.Connection, number: int, leaf: Pressed) -> Pressed:
    """The crop of the specimen with this id, as the user amended it on its page."""
    if not (row := db.execute(_AMENDED, (number,)).fetchone()):
        return leaf
    try:
        (x, y, width, height), record = json.loads(row[0]), json.loads(row[1])
        recipe = recipe_from(record)
        to_crop, _ = crop_warp((x, y, width, height), stated_scale(recipe.calibration))
        to_crop = np.reshape(record.get(TO_CROP, to_crop), (3, 3))
    except NewerRecipeError:
        raise
    except UNREADABLE as error:
        raise LeafguiError(f"The settings of specimen {number} are damaged.") from error
    # The leaf is laid back on its page, to tell its amendments from those of its neighbours.
    from_box = to_crop @ np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    tissue = Region(
        cv2.warpPerspective(leaf.parts, from_box, (width, height), flags=flags) > 0, x, y
    )
    return leaf.amended(amendments_of(tissue, recipe.amendments), to_crop)
