"""How well the default method tells which pixels are leaf, and when it says that it cannot."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.pictures import photos
from benchmarks.tables import SHARES, heading, share_row
from leafgui.core.geometry.region import Region
from leafgui.core.segmentation.automatic import segment
from leafgui.core.segmentation.fringes import DOUBTFUL_OUTLINE
from leafgui.core.segmentation.method import Segmentation
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile

ON_PAPER = ("clef", "swedish", "porto", "leafsnap-field", "leafsnap-lab", "studio")
OUTDOORS = ("clef-outdoors", "cluttered")
# The authors' masks have 128 for healthy tissue and 255 for lesions.
_LEAST_TISSUE_LEVEL = 64


def report(data: Path) -> Iterator[str]:
    yield from heading(*SHARES)
    for name in (*ON_PAPER, *OUTDOORS):
        plain, doubted = zip(*map(plain_and_doubted, photos(data / name)), strict=True)
        yield share_row(name, "Background taken for plain", plain)
        if name in ON_PAPER:
            yield share_row(name, "Outline flagged as doubtful", doubted)
    scores = lesion_scores(photos(data / "lesions"), data / "lesions-masks")
    yield f"| lesions | Mean IoU of {len(scores)} diseased leaves | {np.mean(scores):.3f} | |"


def plain_and_doubted(path: Path) -> tuple[bool, bool]:
    found = _segmented(path)
    return found.plain, any(DOUBTFUL_OUTLINE in doubts for doubts in found.doubts.values())


def lesion_scores(paths: Iterable[Path], masks: Path) -> list[float]:
    scores = []
    for path in paths:
        mask = load_picture(PictureFile(masks / f"{path.stem}.png"))
        truth = Region(mask.grey >= _LEAST_TISSUE_LEVEL)
        scores.append(max((leaf.iou(truth) for leaf in _segmented(path).leaves), default=0))
    return scores


def _segmented(path: Path) -> Segmentation:
    return segment(load_picture(PictureFile(path)))
