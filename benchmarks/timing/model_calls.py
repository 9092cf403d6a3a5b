"""Trials of the models and the guide: ours, and then the peer's on the same input."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2

from benchmarks.timing.cost import Cost, call_cost, peak_bytes
from benchmarks.timing.pages import LEAVES_A_PAGE
from leafgui.core.analysis import analyse
from leafgui.core.appearance.portrait import LeafPortrait
from leafgui.core.models import APPEARANCE_MODEL, TRACER_MODEL
from leafgui.core.picture import Picture
from leafgui.core.task import Task
from leafgui.core.tracer.network import as_square
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.models import folder_of, required_network
from leafgui.workflows.identify.identify import Identifier, Search
from leafgui.workflows.parallel import in_order

_REPEATS = 3


def appearance(*paths: str) -> Cost:
    network = required_network(APPEARANCE_MODEL)
    return _per_leaf(paths, lambda leaves: list(in_order(network.embed_leaf, leaves)))


def torch_appearance(sides_px: str, *paths: str) -> Cost:
    """`sides_px` are those of the views, with commas between. A batch is a page's leaves."""
    from benchmarks.timing.torch_peer import dinov2_small, embed

    model = dinov2_small(str(folder_of(APPEARANCE_MODEL)))

    def embed_all(leaves: list[LeafPortrait]) -> None:
        for start in range(0, len(leaves), LEAVES_A_PAGE):
            batch = [leaf.rgb() for leaf in leaves[start : start + LEAVES_A_PAGE]]
            for side in map(int, sides_px.split(",")):
                embed(model, [cv2.resize(rgb, (side, side)) for rgb in batch])

    return _per_leaf(paths, embed_all)


def preparing(path: str) -> Cost:
    tracer, rgb = required_network(TRACER_MODEL), _load(path).rgb
    return call_cost([lambda: tracer.prepare(Picture(rgb))], _REPEATS)


def torch_preparing(path: str) -> Cost:
    import torch
    from transformers import Sam2Config, Sam2Model

    from benchmarks.timing.torch_peer import pixel_values

    model = Sam2Model.from_pretrained(folder_of(TRACER_MODEL), config=Sam2Config())
    rgb = _load(path).rgb
    with torch.inference_mode():
        return call_cost(
            [lambda: model.get_image_embeddings(pixel_values([as_square(rgb)]))], _REPEATS
        )


def opening() -> Cost:
    """Once only, since a process pays it once. Loading the model is not counted."""
    required_network(APPEARANCE_MODEL)
    start = time.perf_counter()
    Identifier(Search(), Task())
    return Cost(time.perf_counter() - start, peak_bytes())


def _per_leaf(paths: tuple[str, ...], embed_all: Callable[[list[LeafPortrait]], object]) -> Cost:
    found = (leaf for path in paths for leaf in analyse(_load(path), Recipe()).leaves)
    leaves = [LeafPortrait.of(leaf.cutout) for leaf in found]
    seconds, peak = call_cost([partial(embed_all, leaves)], _REPEATS)
    return Cost(seconds / len(leaves), peak)


def _load(path: str) -> Picture:
    return load_picture(PictureFile(Path(path)))
