"""The speed of the models and the guide. It needs both models, and the `benchmark` extra."""

import os
from collections.abc import Iterator

from benchmarks.timing.bench import Bench
from benchmarks.timing.cost import typical
from benchmarks.timing.rows import faster, within
from leafgui.core.appearance.portrait import LEAF_PX, OBJECT_PX

_PAGES_OF_LEAVES, _OPENINGS = 6, 9


def naming(bench: Bench) -> Iterator[str]:
    ours, peer = bench.with_models.race(
        ["-m", "leafgui", "identify", "--json", *bench.scans],
        ["-m", "benchmarks.timing.torch_peer", os.environ["LEAFGUI_MODEL"], *bench.scans],
        repeats=3,
    )
    work = "Twelve A4 scans through `identify`, with appearance"
    yield faster(work, ours, "scikit-image script with `transformers`", peer)


def appearance(bench: Bench) -> Iterator[str]:
    scans = bench.scans[:_PAGES_OF_LEAVES]
    ours = bench.with_models.cost("model_calls:appearance", *scans)
    for name, sides_px in (
        ("PyTorch, the same two views", f"{LEAF_PX},{OBJECT_PX}"),
        (f"PyTorch, one view of {OBJECT_PX} pixels", OBJECT_PX),
    ):
        peer = bench.with_models.cost("model_calls:torch_appearance", sides_px, *scans)
        yield faster("A leaf through the appearance model, on all cores", ours, name, peer)


def tracer(bench: Bench) -> Iterator[str]:
    ours, peer = (
        bench.with_models.cost(f"model_calls:{name}", bench.scans[0])
        for name in ("preparing", "torch_preparing")
    )
    yield faster("The tracer prepares an A4 scan", ours, "PyTorch", peer)


def guide(bench: Bench) -> Iterator[str]:
    trials = "model_calls:opening", "importing:numpy"
    rounds = [[bench.with_models.cost(name) for name in trials] for _ in range(_OPENINGS)]
    ours, peer = map(typical, zip(*rounds, strict=True))
    yield within("Opening the guide, until it is ready to rank", ours, "Importing NumPy", peer)
