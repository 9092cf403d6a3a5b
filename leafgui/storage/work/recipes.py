"""Recipes, and a user's other work on a page, as JSON values."""

from contextlib import suppress
from dataclasses import fields
from typing import Any

from leafgui import LeafguiError, __version__
from leafgui.core.corrections.drawing import Brush, Cut, Erase
from leafgui.core.corrections.finding import Grab, Grow
from leafgui.core.corrections.ignoring import IgnoredRegion
from leafgui.core.corrections.lasso import Lasso, LassoAway
from leafgui.core.corrections.picking import Join, Remove, Split, TakeIn
from leafgui.core.corrections.traced import Pick, Trace
from leafgui.core.lesions.teaching import TaughtColour
from leafgui.core.parameters import values_of
from leafgui.core.scale import DotSquare, Dpi, KnownArea, KnownLine, KnownRectangle, stated_scale
from leafgui.core.segmentation.automatic import AUTOMATIC, TOUCHING_LEAVES
from leafgui.core.shape.amendments import AxisChoice, IntactChoice, TermChoice
from leafgui.core.work.recipe import METHODS, Recipe, StalkChoice
from leafgui.core.work.work import Label, Work

_VERSION = 3
# The stored name of each kind of value, and of its fields in the order that its class has them.
# These words are in users' files: the classes and their fields may be renamed, and these may not.
_KINDS: dict[str, tuple[type, tuple[str, ...]]] = {
    "Brush": (Brush, ("points", "radius_px")),
    "Cut": (Cut, ("points",)),
    "Erase": (Erase, ("points", "radius_px")),
    "Grab": (Grab, ("box", "on_leaf", "off_leaf")),
    "Grow": (Grow, ("seed", "tolerance")),
    "Join": (Join, ("first", "second")),
    "Lasso": (Lasso, ("points",)),
    "LassoAway": (LassoAway, ("points",)),
    "Pick": (Pick, ("points",)),
    "Remove": (Remove, ("point",)),
    "Split": (Split, ("point",)),
    "TakeIn": (TakeIn, ("point",)),
    "Trace": (Trace, ("borders", "on", "off", "box", "main", "sure")),
    "Dpi": (Dpi, ("dpi",)),
    "KnownLine": (KnownLine, ("start", "end", "length_mm")),
    "KnownRectangle": (KnownRectangle, ("corners", "width_mm", "height_mm")),
    "DotSquare": (DotSquare, ("side_mm",)),
    "KnownArea": (KnownArea, ("area_mm2",)),
    "StalkChoice": (StalkChoice, ("leaf", "cut")),
    "AxisChoice": (AxisChoice, ("leaf", "part", "points")),
    "TermChoice": (TermChoice, ("leaf", "word")),
    "IntactChoice": (IntactChoice, ("leaf", "lines")),
    "IgnoredRegion": (IgnoredRegion, ("left", "top", "right", "bottom")),
    "TaughtColour": (TaughtColour, ("lab", "diseased")),
    "Label": (Label, ("point", "text")),
}
_KIND_OF = {class_: kind for kind, (class_, _) in _KINDS.items()}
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
        "amendments": [_record(each) for each in recipe.amendments],
        "ignored": [_record(each) for each in recipe.ignored],
        "taught": [_record(each) for each in recipe.taught],
    }


def recipe_from(record: dict[str, Any]) -> Recipe:
    if record["version"] > _VERSION:
        raise NewerRecipeError("These settings were saved by a newer Leafgui. Update to open them.")
    recipe = Recipe(
        method=record["method"],
        settings=tuple((key, record["settings"][key]) for key in record["changed_settings"]),
        seeds=_frozen(record["seeds"]),
        corrections=tuple(map(_value, record["corrections"])),
        keep_stalks=record["keep_stalks"],
        stalks=tuple(map(_value, record["stalks"])),
        calibration=record["calibration"] and _value(record["calibration"]),
        amendments=tuple(map(_value, record["amendments"] if record["version"] > 1 else ())),
        ignored=tuple(map(_value, record["ignored"] if record["version"] > 2 else ())),
        taught=tuple(map(_value, record.get("taught", ()))),
    )
    if recipe.corrections and recipe.method == AUTOMATIC.key and not record["settings"]:
        # It is from before touching leaves were parted, so it corrects objects that were whole.
        return recipe.with_setting(TOUCHING_LEAVES.key, "flag")
    return recipe


def work_record(work: Work) -> dict[str, Any]:
    lists = {key: list(map(_record, getattr(work, key))) for key in _WORK_LISTS}
    typed = {"sample": work.sample} if work.sample else {}
    return {"recipe": recipe_record(work.recipe), **lists, **typed}


def work_from(record: dict[str, Any]) -> Work:
    recipe = recipe_from(record["recipe"])
    _ = recipe.parameters, stated_scale(recipe.calibration)  # Fail here, if ever.
    lists = {key: tuple(map(_value, record[key])) for key in _WORK_LISTS}
    return Work(recipe, **lists, sample=record.get("sample", "").strip())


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
    with suppress(*UNREADABLE):
        kept["sample"] = record["sample"].strip()
    recipe = kept["recipe"]
    for key in ("corrections", "stalks", "amendments", "ignored", "taught"):
        with suppress(*UNREADABLE):
            for item in record["recipe"][key]:
                keep(recipe, {key: [*recipe[key], item]})
    for keys in (_SEGMENTATION, ["seeds"], ["keep_stalks"], ["calibration"]):
        with suppress(*UNREADABLE):
            keep(recipe, {key: record["recipe"][key] for key in keys})
    return work_from(kept)


def _record(value: Any) -> dict[str, Any]:
    kind = _KIND_OF[type(value)]
    return {"kind": kind} | {key: getattr(value, name) for key, name in _attributes(kind).items()}


def _value(record: dict[str, Any]) -> Any:
    class_, _ = _KINDS[record["kind"]]
    names = _attributes(record["kind"])
    return class_(**{names[key]: _frozen(value) for key, value in record.items() if key != "kind"})


def _attributes(kind: str) -> dict[str, str]:
    """For each stored field of a kind, the attribute that holds it."""
    class_, keys = _KINDS[kind]
    return {key: field.name for key, field in zip(keys, fields(class_), strict=True)}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
