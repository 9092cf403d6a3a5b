"""How well, and how quickly, the tracer outlines leaves on the plant."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.timing.cost import call_cost
from leafgui.core.analysis import analyse
from leafgui.core.geometry.region import Region
from leafgui.core.models import TRACER_MODEL
from leafgui.core.picture import Picture
from leafgui.core.tracer.network import Tracer
from leafgui.core.tracer.pointing import traced, with_only
from leafgui.core.tracer.tracing import Hints
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.models import required_network

_GOOD_IOU = 0.8


def report(data: Path) -> Iterator[str]:
    tracer = required_network(TRACER_MODEL)
    scores: dict[str, list[float]] = defaultdict(list)
    for path in sorted((data / "cluttered").glob("*.webp")):
        mask = load_picture(PictureFile(data / "cluttered-masks" / f"{path.stem}.png"))
        truth = Region(mask.grey > 127)
        for way, leaf in outlines(load_picture(PictureFile(path)), truth, tracer).items():
            scores[way].append(leaf.iou(truth) if leaf else 0)
    yield f"| cluttered | Mean IoU | 95% interval | Median | IoU of {_GOOD_IOU} or more |"
    yield "|---|---|---|---|---|"
    yield from (_row(way, found) for way, found in scores.items())
    yield from speed(min((data / "clef-outdoors").glob("Cercis*/*")), tracer)


def speed(photo: Path, tracer: Tracer) -> Iterator[str]:
    rgb = load_picture(PictureFile(photo)).rgb
    yield "\n| Photo | Preparing it | A click |\n|---|---|---|"
    for size in ((1600, 1200), (4000, 3000)):
        picture = Picture(cv2.resize(rgb, size))
        preparing = call_cost([lambda rgb=picture.rgb: tracer.prepare(Picture(rgb))], 1)
        middle = Hints(((size[0] / 2, size[1] / 2),))
        click = call_cost([partial(traced, tracer, picture, middle)], 9)
        yield f"| {size[0]} × {size[1]} | {preparing.seconds:.1f} s | {click.seconds:.2f} s |"


def outlines(picture: Picture, truth: Region, tracer: Tracer) -> dict[str, Region | None]:
    """The largest leaf that each way gives. The click is on the point deepest inside the truth."""
    clicked = partial(with_only, [truth.inner_point], Recipe(), picture)
    ways = {
        "One click": analyse(picture, clicked(tracer)),
        "No click": analyse(picture, Recipe(), networks=lambda _: tracer),
        "One click, without the tracer": analyse(picture, clicked(None)),
        "No click, without the tracer": analyse(picture, Recipe()),
    }
    return {way: each.leaves[0].tissue if each.leaves else None for way, each in ways.items()}


def _row(way: str, scores: Sequence[float]) -> str:
    mean, margin = np.mean(scores), 1.96 * np.std(scores, ddof=1) / len(scores) ** 0.5
    good = sum(score >= _GOOD_IOU for score in scores)
    return (
        f"| {way} | {mean:.3f} | {mean - margin:.3f} to {mean + margin:.3f}"
        f" | {np.median(scores):.3f} | {good} of {len(scores)} |"
    )
