"""Recipes as JSON values, to be stored with results."""

from dataclasses import asdict
from typing import Any

from leafgui import __version__
from leafgui.core.parameters import values_of
from leafgui.core.recipe import Recipe
from leafgui.core.segmentation.catalog import METHODS

_VERSION = 1


def recipe_record(recipe: Recipe) -> dict[str, Any]:
    """Defaults are spelled out, since a later release may change them."""
    return {
        "version": _VERSION,
        "leafgui": __version__,
        "method": recipe.method,
        "method_version": METHODS[recipe.method].version,
        "settings": values_of(recipe.parameters),
        "seeds": recipe.seeds,
        "calibration": recipe.calibration and asdict(recipe.calibration),
    }
