"""The descriptors of Suk, Flusser and Novotný (2013) on Kew: as they lie, sized, and turned."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from benchmarks.naming.recognition import score_of, without
from benchmarks.tables import heading
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.evaluation.leaves import Clues
from leafgui.core.evaluation.published import SUCCESS_RATES
from leafgui.core.picture import MM_PER_INCH
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.workflows.evaluate.dataset import read_dataset
from leafgui.workflows.evaluate.scores import Protocol
from leafgui.workflows.identify.describer import Described, Describer


def turned(cutout: Cutout, rng: np.random.Generator) -> Cutout:
    """Turned as pixels and traced again, as if it had been scanned that way."""
    height, width = cutout.mask.shape
    side = int(np.hypot(height, width)) + 4
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 360), 1)
    turn[:, 2] += (side - width) / 2, (side - height) / 2
    mask = cv2.warpAffine(cutout.mask * np.uint8(255), turn, (side, side)) > 127
    return Cutout.from_mask(np.broadcast_to(np.uint8(0), (side, side, 3)), mask)


def report(data: Path) -> Iterator[str]:
    descriptors = [DESCRIPTORS[key] for key in SUCCESS_RATES]
    describe = Describer.of(descriptors).describe

    def both_ways(cutout: Cutout) -> tuple[Described, Described]:
        askew = turned(cutout, np.random.default_rng(len(cutout.outline)))
        return describe(replace(cutout, mm_per_px=MM_PER_INCH / 300)), describe(askew)

    samples = read_dataset(data / "kew", both_ways, Recipe(), Task())
    sized, askew = ([replace(s, value=s.value and s.value[way]) for s in samples] for way in (0, 1))
    ways = without(sized, diameter_mm=np.nan), sized, askew
    yield from heading(
        "Descriptor", "Paper, on MEW2012", "Kew", "With `--dpi 300`", "Turned at random"
    )
    for descriptor in descriptors:
        scores = (score_of(way, descriptor, Protocol()).top1 for way in ways)
        cells = " | ".join(f"{100 * score:.1f}" for score in scores)
        yield f"| `{descriptor.key}` | {SUCCESS_RATES[descriptor.key][Clues.F]} | {cells} |"
