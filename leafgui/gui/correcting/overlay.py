"""A segmentation as marks for the canvas."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.analysis import Analysis, segment
from leafgui.core.arrays import Array
from leafgui.core.calibration.reading import ScaleReading
from leafgui.core.corrections.ignoring import ignoring
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture, shrink
from leafgui.core.recognition.verdict import Answer, Verdict
from leafgui.core.segmentation.method import Histogram, Reject, Segmentation
from leafgui.core.shape.measure import QUANTITIES
from leafgui.core.work.recipe import Recipe
from leafgui.gui.canvas.axis_mark import axis_mark
from leafgui.gui.canvas.bite_marks import bite_marks
from leafgui.gui.canvas.marks import Backdrop, Caption, Mark
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import to_path
from leafgui.workflows.identify.answer_words import figure, verdict_words
from leafgui.workflows.identify.shown import Shown

_PREVIEW_PX = 512
_SELECTED_PX = 2
_AREA = next(quantity for quantity in QUANTITIES if quantity.key == "area")


@dataclass(frozen=True, eq=False)
class Overlay:
    leaves: tuple[Mark, ...] = ()
    others: tuple[Mark, ...] = ()
    regions: Backdrop | None = None
    histogram: Histogram | None = None
    stalks: tuple[Mark, ...] = ()
    axes: tuple[Mark, ...] = ()
    bites: tuple[Mark, ...] = ()
    hasty: bool = False
    """Whether it shows bare outlines, because the leaves are not measured yet."""

    def __post_init__(self) -> None:
        """On the worker that makes it, so that the canvas finds thousands of corners ready."""
        for mark in (*self.leaves, *self.others, *self.stalks, *self.axes, *self.bites):
            _ = mark.corners

    def marks(self, selected: Container[int], names: Sequence[str | None]) -> list[Mark]:
        leaves = list(self.leaves)
        for number, name in enumerate(names[: len(leaves)]):
            if name:
                leaves[number] = replace(leaves[number], label=f"{leaves[number].label} ✓")
        for number, mark in enumerate(leaves):
            if number in selected:
                leaves[number] = replace(mark, colour=theme.SELECTED, width_px=_SELECTED_PX)
        return [*self.others, *self.bites, *leaves, *self.stalks, *self.axes]


def caption_of(mark: Mark, shown: Shown, numbers: Sequence[int] = ()) -> Caption:
    """A leaf's name, area and flags, or else the mark's own tip."""
    if mark.number is None or mark.number >= len(shown.leaves):
        return Caption(mark.tip)
    leaf, answer = shown.leaves[mark.number], shown.answers[mark.number]
    number = numbers[mark.number] if numbers else mark.number + 1
    guess = _guess(answer) if answer else f"leaf {number}"
    guess, *flags = (line[0].upper() + line[1:] for line in (guess, *leaf.flags))
    area = _AREA.text(leaf.measurements, leaf.pressed.mm_per_px)
    name = shown.names[mark.number]
    best = answer.matches[0].species if answer and answer.matches else ""
    return Caption("\n".join([name or guess, area, *flags, *mark.tip.splitlines()]), name or best)


def _guess(answer: Answer) -> str:
    if answer.matches and answer.verdict is not Verdict.UNKNOWN:
        best = answer.matches[0]
        words = verdict_words(answer)
        if best.species in words:
            return f"{words}, {figure(best)}"
        return f"{words}\n{best.species}, {figure(best)}"
    return verdict_words(answer)


def overlay_of(analysis: Analysis, numbers: Sequence[int] = ()) -> Overlay:
    """Without `numbers` for their labels, the leaves are numbered by size."""
    leaves = analysis.leaves
    overlay = _overlay([leaf.tissue for leaf in leaves], analysis.segmentation, 1, numbers)
    numbered = (
        replace(mark, number=n, label=f"{mark.label} !", doubtful=True)
        if leaves[n].flags
        else replace(mark, number=n)
        for n, mark in enumerate(overlay.leaves)
    )
    return replace(
        overlay,
        leaves=tuple(numbered),
        stalks=tuple(Mark.of(leaf.stalk, theme.STALK) for leaf in leaves if leaf.stalk),
        axes=tuple(axis_mark(leaf.axis) for leaf in leaves),
        bites=tuple(mark for leaf in leaves for mark in bite_marks(leaf.damage)),
        others=(*overlay.others, *_scale_marks(analysis.reading)),
    )


def outlines_of(segmentation: Segmentation) -> Overlay:
    """With none of the marks that only a leaf has."""
    return _overlay(segmentation.leaves, segmentation, 1)


def hasty_outlines(tissues: Sequence[Region]) -> Overlay:
    return Overlay(tuple(Mark.of(each, theme.LEAF, hasty=True) for each in tissues), hasty=True)


def preview(
    backdrop: Backdrop, recipe: Recipe, part: Callable[[Picture, Recipe], Segmentation] = segment
) -> Overlay:
    """A rough answer from a small copy, quick enough to follow a slider."""
    small = Picture(shrink(backdrop.levels[-1], _PREVIEW_PX))
    zoom = max(backdrop.levels[0].shape[:2]) / max(small.width, small.height)
    seeds = tuple((x / zoom, y / zoom) for x, y in recipe.seeds)
    segmentation = ignoring(part(small, replace(recipe, seeds=seeds)), recipe.ignored, small)
    return _overlay(segmentation.leaves, segmentation, zoom)


def _overlay(
    leaves: Sequence[Region], segmentation: Segmentation, zoom: float, numbers: Sequence[int] = ()
) -> Overlay:
    numbered = zip(numbers or range(1, len(leaves) + 1), leaves, strict=True)
    return Overlay(
        tuple(Mark.of(leaf, theme.LEAF, str(n), zoom=zoom) for n, leaf in numbered),
        tuple(_left_out_mark(reject, zoom) for reject in segmentation.rejects),
        None if segmentation.labels is None else _coloured(segmentation.labels),
        segmentation.histogram,
    )


def _left_out_mark(reject: Reject, zoom: float) -> Mark:
    label, doubt = ("?", ", but it may be a leaf") if reject.may_be_leaf else ("", "")
    mark = Mark.of(reject.region, theme.REJECTED, label, zoom=zoom, dashed=True)
    return replace(mark, tip=f"Left out: {reject.reason}{doubt}", doubtful=reject.may_be_leaf)


def _scale_marks(reading: ScaleReading) -> Iterator[Mark]:
    """What the scale was read from, and what disagrees with it."""
    for scale in (reading.scale, reading.rival):
        if scale and (seen := scale.evidence):
            anchor = tuple(seen.points[:2].mean(axis=0))
            mark = Mark(to_path([seen.points]), theme.GUIDE, seen.label, anchor)
            yield (
                replace(mark, label=f"{seen.label} ?", doubtful=True)
                if scale is reading.rival
                else mark
            )


def _coloured(labels: Array) -> Backdrop:
    colours = np.random.default_rng(0).integers(20, 130, (labels.max() + 1, 3), np.uint8)
    return Backdrop((colours[labels],))
