"""Measured pages as the plain records that JSON lines and tables are made of."""

import json
from collections.abc import Sequence
from typing import Any, TypeAlias

from leafgui.core.analysis import Analysis
from leafgui.core.leaf import Leaf
from leafgui.storage.work.recipes import recipe_record
from leafgui.workflows.pages.pages import Outcome
from leafgui.workflows.wording import tally

Record: TypeAlias = dict[str, Any]


def measured_record(
    file: str, outcome: Outcome[Analysis], names: Sequence[str | None] = ()
) -> Record:
    """A page's record with no answers. `names` are those that the user confirmed."""
    record = {"file": file, "page": outcome.page.number, "error": outcome.error}
    if (analysis := outcome.value) is None:
        nothing: Record = {"mm_per_px": None, "scale_source": None, "leaves": [], "recipe": None}
        return record | nothing | doubt_fields(None)
    names = names or (None,) * len(analysis.leaves)
    return record | {
        "mm_per_px": analysis.scale and analysis.scale.mm_per_px,
        "scale_source": analysis.scale and analysis.scale.source,
        "leaves": [
            _leaf_record(*each)
            for each in zip(analysis.leaves, analysis.numbers, analysis.parents, names, strict=True)
        ],
        "recipe": recipe_record(analysis.recipe),
        **doubt_fields(analysis),
    }


def doubt_fields(analysis: Analysis | None) -> Record:
    """A page's own flags, and what it left out. One that failed has neither."""
    return {
        "flags": list(analysis.flags) if analysis else [],
        "left_out": [
            {
                "bbox": list(each.region.bbox),
                "area_px": each.region.area_px,
                "reason": each.reason,
                "may_be_leaf": each.may_be_leaf,
            }
            for each in (analysis.left_out if analysis else ())
        ],
    }


def table_rows(page: Record) -> list[Record]:
    """A row for each leaf of a page's record, or one row for a page with none."""
    shared = {key: value for key, value in page.items() if key not in ("leaves", "recipe")}
    shared["left_out"] = tally(each["reason"] for each in page["left_out"])
    shared["page_flags"] = "; ".join(shared.pop("flags"))
    if "scene" in shared:
        scene = shared.pop("scene") or {"verdict": None, "matches": []}
        shared["scene_verdict"] = scene["verdict"]
        shared["scene_species"] = next((match["species"] for match in scene["matches"]), None)
    rows = []
    for number, leaf in enumerate(page["leaves"], 1):
        row = shared | {"leaf": number, "number": leaf["number"]}
        row |= dict(zip("xywh", leaf["bbox"], strict=True))
        row |= {key: value for key, value in leaf.items() if key not in ("bbox", "matches")}
        row |= {key: "; ".join(leaf[key]) for key in ("terms", "flags")}
        for place, match in enumerate(leaf.get("matches", ()), 1):
            row |= {f"{key}_{place}": value for key, value in match.items()}
        rows.append(row)
    return rows or [shared]


def recipe_columns(recipe: Record) -> Record:
    """Corrections are only counted, since one brush stroke may not fit in a cell."""
    by_hand = ("seeds", "corrections", "stalks", "amendments", "taught")
    return {
        "method": recipe["method"],
        "method_version": recipe["method_version"],
        "method_settings": json.dumps(recipe["settings"]),
        "keep_stalks": recipe["keep_stalks"],
        "corrections": sum(len(recipe.get(key, ())) for key in by_hand),
    }


def _leaf_record(leaf: Leaf, number: int, parent: int | None, name: str | None) -> Record:
    return {
        "number": number,
        "bbox": list(leaf.tissue.bbox),
        **leaf.measurements.fields(leaf.pressed.mm_per_px),
        **leaf.pressed.condition.fields(),
        "terms": [term.word for term in leaf.terms],
        "flags": [*leaf.flags, *leaf.measuring_flags],
        "parent": parent,
        "confirmed_name": name,
    }
