"""Everything that a user has done to one page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from leafgui.core.arrays import Point
from leafgui.core.corrections import Join
from leafgui.core.recipe import Recipe
from leafgui.core.region import Region, region_at


@dataclass(frozen=True)
class Label:
    """Text pinned to a point, so that it follows its leaf whatever that leaf's number."""

    point: Point
    text: str


@dataclass(frozen=True)
class Work:
    """`names` are confirmed species; `merges` and `keywords` are corrections in Annotate."""

    recipe: Recipe = Recipe()  # noqa: RUF009 (it is frozen)
    names: tuple[Label, ...] = ()
    merges: tuple[Join, ...] = ()
    keywords: tuple[Label, ...] = ()


def texts_of(regions: Sequence[Region], labels: Sequence[Label]) -> list[str | None]:
    """Each region's label. One that has run together from differently labelled ones has none."""
    found: dict[Region | None, set[str]] = {}
    for label in labels:
        found.setdefault(region_at(regions, label.point), set()).add(label.text)
    return [min(found[r]) if len(found.get(r, ())) == 1 else None for r in regions]


def relabelled(
    labels: Sequence[Label], regions: Sequence[Region], region: Region, text: str | None
) -> tuple[Label, ...]:
    """The labels, with those on one of the regions replaced by `text`, or removed."""
    others = tuple(label for label in labels if region_at(regions, label.point) is not region)
    return others if text is None else (*others, Label(region.heart, text))


def carried_over(work: Work, old: Work, new: Work) -> Work:
    """`work`, changed as `old` was changed to make `new`, and otherwise left alone."""
    recipe = replace(work.recipe, **_changes(old.recipe, new.recipe))
    return replace(replace(work, **_changes(old, new)), recipe=recipe)


def _changes(old: object, new: object) -> dict[str, Any]:
    return {key: value for key, value in vars(new).items() if value != getattr(old, key)}
