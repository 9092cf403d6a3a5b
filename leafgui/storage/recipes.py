"""Recipes, and a user's other work on a page, as JSON values."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any, get_args

from leafgui import __version__
from leafgui.core.corrections import CORRECTIONS
from leafgui.core.errors import LeafguiError
from leafgui.core.parameters import values_of
from leafgui.core.recipe import Recipe, StalkChoice
from leafgui.core.scale import Calibration
from leafgui.core.segmentation.catalog import METHODS
from leafgui.core.work import Label, Work

_VERSION = 1
# These classes' names and fields are part of the stored format.
_KINDS = {
    kind.__name__: kind for kind in (*CORRECTIONS, *get_args(Calibration), StalkChoice, Label)
}
_WORK_LISTS = ("names", "merges", "keywords")
_SEGMENTATION = ("method", "settings", "changed_settings")

UNREADABLE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, LeafguiError)
"""What reading a damaged record may raise."""


class NewerRecipeError(LeafguiError):
    """A record that is not damaged, though this release cannot read it."""


def recipe_record(recipe: Recipe) -> dict[str, Any]:
    """Defaults are spelled out, since a later release may change them."""
    return {
        "version": _VERSION,
        "leafgui": __version__,
        "method": recipe.method,
        "method_version": METHODS[recipe.method].version,
        "settings": values_of(recipe.parameters),
        "changed_settings": list(dict(recipe.settings)),
        "seeds": recipe.seeds,
        "corrections": [_record(each) for each in recipe.corrections],
        "keep_stalks": recipe.keep_stalks,
        "stalks": [_record(each) for each in recipe.stalks],
        "calibration": recipe.calibration and _record(recipe.calibration),
    }


def recipe_from(record: dict[str, Any]) -> Recipe:
    if record["version"] > _VERSION:
        raise NewerRecipeError("These settings were saved by a newer Leafgui. Update to open them.")
    return Recipe(
        method=record["method"],
        settings=tuple((key, record["settings"][key]) for key in record["changed_settings"]),
        seeds=_frozen(record["seeds"]),
        corrections=tuple(map(_value, record["corrections"])),
        keep_stalks=record["keep_stalks"],
        stalks=tuple(map(_value, record["stalks"])),
        calibration=record["calibration"] and _value(record["calibration"]),
    )


def work_record(work: Work) -> dict[str, Any]:
    lists = {key: list(map(_record, getattr(work, key))) for key in _WORK_LISTS}
    return {"recipe": recipe_record(work.recipe), **lists}


def work_from(record: dict[str, Any]) -> Work:
    recipe = recipe_from(record["recipe"])
    _ = recipe.parameters, recipe.calibration and recipe.calibration.scale()  # Fail here, if ever.
    return Work(recipe, **{key: tuple(map(_value, record[key])) for key in _WORK_LISTS})


def readable_part(record: Any) -> Work:
    """Every setting, correction and label of a damaged work record that can still be read."""
    kept = work_record(Work())

    def keep(part: dict[str, Any], values: dict[str, Any]) -> None:
        before = dict(part)
        part |= values
        try:
            work_from(kept)
        except UNREADABLE:
            part |= before

    for key in _WORK_LISTS:
        with suppress(*UNREADABLE):
            for item in record[key]:
                keep(kept, {key: [*kept[key], item]})
    recipe = kept["recipe"]
    for key in ("corrections", "stalks"):
        with suppress(*UNREADABLE):
            for item in record["recipe"][key]:
                keep(recipe, {key: [*recipe[key], item]})
    for keys in (_SEGMENTATION, ["seeds"], ["keep_stalks"], ["calibration"]):
        with suppress(*UNREADABLE):
            keep(recipe, {key: record["recipe"][key] for key in keys})
    return work_from(kept)


def _record(value: Any) -> dict[str, Any]:
    return {"kind": type(value).__name__, **asdict(value)}


def _value(record: dict[str, Any]) -> Any:
    fields = {key: _frozen(value) for key, value in record.items() if key != "kind"}
    return _KINDS[record["kind"]](**fields)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
