"""Everything that a user has done to one page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from leafgui.core.arrays import Point
from leafgui.core.corrections.picking import Join
from leafgui.core.geometry.places import regions_at
from leafgui.core.geometry.region import Region
from leafgui.core.work.recipe import Recipe

T = TypeVar("T")


@dataclass(frozen=True)
class Label:
    """Text pinned to a point, so that it follows its leaf whatever that leaf's number."""

    point: Point
    text: str


@dataclass(frozen=True)
class Work:
    """`names` are confirmed species; `merges` and `keywords` are corrections in Annotate.

    `sample` is the id that the user typed for the page, if any.
    """

    recipe: Recipe = Recipe()  # noqa: RUF009 (it is frozen)
    names: tuple[Label, ...] = ()
    merges: tuple[Join, ...] = ()
    keywords: tuple[Label, ...] = ()
    sample: str = ""


def texts_of(regions: Sequence[Region], labels: Sequence[Label]) -> list[str | None]:
    """Each region's label. One that has run together from differently labelled ones has none."""
    found: dict[Region | None, set[str]] = {}
    for label, region in _placed(labels, regions).items():
        found.setdefault(region, set()).add(label.text)
    return [min(found[r]) if len(found.get(r, ())) == 1 else None for r in regions]


def relabelled(
    labels: Sequence[Label], regions: Sequence[Region], chosen: Sequence[Region], text: str | None
) -> tuple[Label, ...]:
    """The labels, with those on the `chosen` of the regions replaced by `text`, or removed."""
    places, replaced = _placed(labels, regions), set(chosen)
    others = tuple(label for label in labels if places[label] not in replaced)
    return others if text is None else (*others, *(Label(r.inner_point, text) for r in chosen))


def _placed(labels: Sequence[Label], regions: Sequence[Region]) -> dict[Label, Region | None]:
    return dict(zip(labels, regions_at(regions, (label.point for label in labels)), strict=True))


def carried_over(
    work: Work, old: Work, new: Work, regions: Sequence[Region] = (), *, yielding: bool = False
) -> Work:
    """`work`, changed as `old` was changed to make `new`, and otherwise left alone.

    Where `work` has changed the same thing in another way, `new` wins unless it is `yielding`, as
    an undo is. Two labels are on the same thing if they share a point, or one of `regions`.
    """
    if work == old:
        return new
    return Work(
        _recipe(work.recipe, old.recipe, new.recipe, yielding),
        _labels(work.names, old.names, new.names, regions, yielding),
        _items(work.merges, old.merges, new.merges),
        _labels(work.keywords, old.keywords, new.keywords, regions, yielding),
        _value(work.sample, old.sample, new.sample, yielding),
    )


def _recipe(recipe: Recipe, old: Recipe, new: Recipe, yielding: bool) -> Recipe:
    if recipe.method == old.method == new.method:
        settings = [dict(each.settings) for each in (recipe, old, new)]
        for key in settings[1] | settings[2]:
            now, before, after = (each.get(key) for each in settings)
            if (value := _value(now, before, after, yielding)) != now:
                recipe = recipe.with_setting(key, value)
        recipe = replace(recipe, seeds=_items(recipe.seeds, old.seeds, new.seeds))
    elif not new.segments_as(old) and (recipe.segments_as(old) or not yielding):
        # One method's settings and seeds mean nothing to another.
        recipe = replace(recipe, method=new.method, settings=new.settings, seeds=new.seeds)
    return replace(
        recipe,
        corrections=_items(recipe.corrections, old.corrections, new.corrections),
        keep_stalks=_value(recipe.keep_stalks, old.keep_stalks, new.keep_stalks, yielding),
        stalks=_items(recipe.stalks, old.stalks, new.stalks),
        calibration=_value(recipe.calibration, old.calibration, new.calibration, yielding),
        amendments=_items(recipe.amendments, old.amendments, new.amendments),
        ignored=_items(recipe.ignored, old.ignored, new.ignored),
        taught=_items(recipe.taught, old.taught, new.taught),
    )


def _value(value: T, old: T, new: T, yielding: bool) -> T:
    return value if old == new or (yielding and value != old) else new


def _items(items: tuple[T, ...], old: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    """What was added or removed ends up as often as it is in `new`, so twice is as good as once."""
    if items == old:
        return new
    merged = list(items)
    for item in old:
        while old.count(item) > new.count(item) < merged.count(item):
            del merged[~merged[::-1].index(item)]
    for item in new:
        if old.count(item) < new.count(item) > merged.count(item):
            merged.append(item)
    return tuple(merged)


def _labels(
    labels: tuple[Label, ...],
    old: tuple[Label, ...],
    new: tuple[Label, ...],
    regions: Sequence[Region],
    yielding: bool,
) -> tuple[Label, ...]:
    places = _placed((*labels, *new), regions)

    def place(label: Label) -> Region | Point:
        return places[label] or label.point

    theirs, ours = {*labels} - {*old, *new}, {*new} - {*old}
    winners, losers = (theirs, ours) if yielding else (ours, theirs)
    taken = set(map(place, winners))
    beaten = {label for label in losers if place(label) in taken}
    return tuple(label for label in _items(labels, old, new) if label not in beaten)
