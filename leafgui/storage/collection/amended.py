"""A specimen's amended axis, terms and intact outline, which are kept in the recipe of its page."""

import json
import sqlite3

import cv2
import numpy as np

from leafgui import LeafguiError
from leafgui.core.geometry.region import Region
from leafgui.core.pressed import Pressed, crop_warp
from leafgui.core.shape.amendments import amendments_of
from leafgui.storage.work.recipes import UNREADABLE, NewerRecipeError, recipe_from

_AMENDED = """
SELECT bbox, recipe FROM specimens
WHERE id = ? AND CASE WHEN json_valid(recipe) THEN json_array_length(recipe, '$.amendments') END"""


def with_amendments(db: sqlite3.Connection, number: int, leaf: Pressed) -> Pressed:
    """The crop of the specimen with this id, as the user amended it on its page."""
    if not (row := db.execute(_AMENDED, (number,)).fetchone()):
        return leaf
    try:
        (x, y, width, height), recipe = json.loads(row[0]), recipe_from(json.loads(row[1]))
        scale = recipe.calibration.scale() if recipe.calibration else None
        to_crop, _ = crop_warp((x, y, width, height), scale)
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
