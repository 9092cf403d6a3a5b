"""How opening, ranking and scrolling grow with a collection.

The specimens are synthetic. Their rows and cached values are made directly, from a few drawn
leaves with noise added, and only those that are scrolled past have files.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from leafgui.core.analysis import analyse
from leafgui.core.descriptors.catalog import OUTLINE_DESCRIPTORS, REGION_DESCRIPTORS
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.drawn.pictures import sample_page
from leafgui.core.leaf import Leaf
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.cache import write_cache
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Origin
from leafgui.workflows.identify.identify import Identifier, Search

SIZES = (10_000, 100_000)
_SPECIES, _REPEATS = 200, 3
_FRAMES, _STEP_PX, _WITH_FILES = 120, 60, 400


def report(_data: Path) -> Iterator[str]:
    leaves = analyse(sample_page(), Recipe()).leaves
    with TemporaryDirectory() as scratch:
        collections = [_synthetic(Path(scratch) / str(size), size, leaves) for size in SIZES]
        yield (
            f"Synthetic specimens of {_SPECIES} species, with their values cached. Times are"
            " medians of processor time, summed over all threads, and ranking includes describing"
            " the leaf. The aims at 10,000 are 1 s to open and 50 ms to rank,"
            " and at 100,000 ten times those."
        )
        yield ""
        yield "| Descriptor | Open 10,000 | Open 100,000 | Rank in 10,000 | Rank in 100,000 |"
        yield "|---|--:|--:|--:|--:|"
        for descriptor in (*OUTLINE_DESCRIPTORS, *REGION_DESCRIPTORS):
            times = [_open_and_rank(collection, descriptor, leaves) for collection in collections]
            cells = [f"{t:.2f} s" for t, _ in times] + [f"{1000 * t:.0f} ms" for _, t in times]
            yield f"| `{descriptor.key}` | {' | '.join(cells)} |"
        yield ""
        yield "| Specimens | Show the grid | Search | Scroll: median frame | 95th percentile |"
        yield "|--:|--:|--:|--:|--:|"
        for size, collection in zip(SIZES, collections, strict=True):
            yield f"| {size:,} | {' | '.join(_browse(collection, Path(scratch) / 'home'))} |"


def _synthetic(folder: Path, size: int, leaves: Sequence[Leaf]) -> Collection:
    collection = Collection.open_or_create(folder)
    collection.add(Origin("first.png", "0" * 64, 1), "Species 000", "", leaves[:1], Recipe())
    rows = (
        (f"{n:032x}", f"Species {n % _SPECIES:03}", f"/scans/{n}.png", f"{n:x}".ljust(64, "z"))
        for n in range(1, size)
    )
    copied = "page, mm_per_px, diameter_mm, bbox, footprint, mask_sha256, recipe"
    with collection.writing() as db:
        db.executemany(
            f"INSERT INTO specimens (key, species, source, sha256, {copied})"
            f" SELECT ?, ?, ?, ?, {copied} FROM specimens WHERE id = 1",
            rows,
        )
    first, *others = sorted(collection.specimens(), key=lambda specimen: specimen.species)
    for specimen in others[:_WITH_FILES]:
        for real, path in zip(*map(collection.crops.paths, (first.key, specimen.key)), strict=True):
            path.parent.mkdir(exist_ok=True)
            path.hardlink_to(real)
    return collection


def _open_and_rank(
    collection: Collection, descriptor: Descriptor, leaves: Sequence[Leaf]
) -> tuple[float, float]:
    _fill_cache(collection, descriptor, leaves)
    search = Search(descriptor, collection.folder, appearance=False)
    to_open = median(_seconds(lambda: Identifier(search, Task())) for _ in range(_REPEATS))
    identifier = Identifier(search, Task())
    to_rank = median(_seconds(partial(identifier.answer, leaf.cutout)) for leaf in leaves)
    for cache in (collection.folder / "cache").iterdir():
        cache.unlink()
    return to_open, to_rank


def _fill_cache(collection: Collection, descriptor: Descriptor, leaves: Sequence[Leaf]) -> None:
    rng, keys = np.random.default_rng(0), [specimen.key for specimen in collection.specimens()]
    real = np.array([descriptor.describe(leaf.cutout) for leaf in leaves])
    means = rng.dirichlet(np.ones(len(real)), _SPECIES).astype(np.float32) @ real
    values = rng.random((len(keys) // _SPECIES, *means.shape), np.float32)
    values *= real.std(axis=0) / 4
    values += means
    write_cache(collection.folder, descriptor.cache_key, keys, values.reshape(len(keys), -1))


def _browse(collection: Collection, home: Path) -> list[str]:
    """In the real window, at 1280 x 720, with thumbnails being made while it scrolls."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from leafgui.gui.collection.workspace import CollectionWorkspace
    from leafgui.gui.shell.window import Window

    app = QApplication.instance() or QApplication([])

    def until_shown(start: Callable[[], object]) -> None:
        loop = QEventLoop()
        workspace.state.changed.connect(loop.quit)
        before = workspace.state.shown
        start()
        while workspace.state.shown is before or not workspace.state.shown.specimens:
            loop.exec()
            if workspace.state.problem:
                raise RuntimeError(workspace.state.problem)
        workspace.grid.repaint()

    def scroll() -> None:
        bar = workspace.grid.verticalScrollBar()
        bar.setValue(bar.value() + _STEP_PX)
        workspace.grid.viewport().repaint()
        app.processEvents()

    with patch.dict(os.environ, LEAFGUI_HOME=str(home)):
        window = Window()
        window.show()
        workspace = window.go_to("Collection")
        assert isinstance(workspace, CollectionWorkspace)
        window.context.collection = collection.folder  # Unannounced, or Identify would load it too.
        to_show = _seconds(lambda: until_shown(workspace.state.reload))
        frames = [_seconds(scroll) for _ in range(_FRAMES)]
        to_search = _seconds(lambda: until_shown(lambda: workspace.search.setText("species 01")))
        window.close()
    typical, slow = 1000 * np.percentile(frames, [50, 95])
    return [f"{to_show:.2f} s", f"{to_search:.2f} s", f"{typical:.1f} ms", f"{slow:.1f} ms"]


def _seconds(work: Callable[[], object]) -> float:
    """Of processor time on all threads together, which other programs disturb little."""
    start = time.process_time()
    work()
    return time.process_time() - start
