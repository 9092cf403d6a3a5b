"""`python -m training.bites DATA` rewrites the weights that find bites and bridge them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator
from sklearn.neural_network import MLPRegressor

from benchmarks.finding.heaps import Source, is_held_out
from benchmarks.measuring.biting import bitten
from leafgui.core.arrays import Array, Matrix, Point, Vector
from leafgui.core.geometry.outline import as_complex, resample
from leafgui.core.geometry.region import Region
from leafgui.core.herbivory import weights
from leafgui.core.herbivory.bridges import series_of, surroundings
from leafgui.core.herbivory.clues import Rim
from leafgui.core.herbivory.cuts import Stretch, stretches
from leafgui.core.segmentation.perceptron import Perceptron, standardised
from training.networks import write_networks
from training.ring_network import fit_ring_network
from training.sources import fitting_sources

_WHOLE_COPIES, _BITTEN_COPIES = 2, 6
_SHARES = 0.005, 0.33
_STRETCH, _LEAST_ZOOM = 0.15, 0.35
_STALKLESS, _WORN = 0.25, 0.4
_CUT_DEPTH_PX = 1.9  # A point this far inside the whole blade is on a cut.
_LONGEST_SERIES = 12  # A bridge that strays further hangs from a neck, and is past guessing.


@dataclass(frozen=True, eq=False)
class BittenRim:
    """A ring's clues and cut points, and each cut's surroundings, true series and chord."""

    clues: Matrix
    is_cut: Array
    bridges: list[tuple[Vector, Vector, float]]


def examples_of(source: Source, rng: Generator) -> Iterator[BittenRim]:
    has_stalk = source.blade.region.area_px < source.whole.region.area_px
    for copy in range(_WHOLE_COPIES + _BITTEN_COPIES // (2 if source.compound else 1)):
        whole, base = _varied(source.blade.region, source.blade.base, rng)
        left = whole if copy < _WHOLE_COPIES else bitten(whole, base, _SHARES, rng)
        if left:
            joint = base if has_stalk and rng.random() > _STALKLESS else None
            yield _example(whole, _worn(left, rng) if rng.random() < _WORN else left, joint, rng)


def _varied(blade: Region, base: complex, rng: Generator) -> tuple[Region, Point]:
    """Stretched, mirrored or smaller, as another plant or picture might have it."""
    zoom = min(1, rng.uniform(_LEAST_ZOOM, 1.7))
    linear = (
        zoom * (np.eye(2) + rng.uniform(-_STRETCH, _STRETCH, (2, 2))) * (rng.choice([-1, 1]), 1)
    )
    height, width = blade.mask.shape
    corners = linear @ [[0, width, 0, width], [0, 0, height, height]]
    warp = np.column_stack([linear, 2 - corners.min(axis=1)])
    size = (np.ptp(corners, axis=1).astype(int) + 5).tolist()
    mask = cv2.warpAffine(blade.mask * np.uint8(255), warp, size) > 110
    x, y = warp @ (base.real - blade.x, base.imag - blade.y, 1)
    return Region(mask).filled(), (x, y)


def _worn(blade: Region, rng: Generator) -> Region:
    """With its corners rounded, as a soft picture has them."""
    padded = np.pad(blade.mask, 2) * np.uint8(255)
    blurred = cv2.GaussianBlur(padded, (0, 0), rng.uniform(0.004, 0.012) * blade.area_px**0.5)
    return Region(blurred > 127, blade.x - 2, blade.y - 2)


def _example(whole: Region, left: Region, joint: Point | None, rng: Generator) -> BittenRim:
    rim = Rim.of(left.outline, joint)
    depths = cv2.distanceTransform(whole.mask.view(np.uint8), cv2.DIST_L2, 3)
    x, y = np.rint(rim.in_pixels(rim.ring)).astype(int).T
    is_cut = depths[y.clip(0, len(depths) - 1), x.clip(0, depths.shape[1] - 1)] > _CUT_DEPTH_PX
    margin = (as_complex(resample(whole.outline, 3 * len(x))) - rim.centre) / rim.size_px
    bridges = []
    for exact in stretches(is_cut):
        for early, late in (0, 0), rng.integers(-1, 3, 2):  # The first network is no more exact.
            cut = Stretch(exact.start - early, exact.stop + late)
            ends = cut.of(rim.ring)[[0, -1]]
            first, last = np.abs(margin - ends[:, None]).argmin(axis=1)
            arc = Stretch(first, first + (last - first) % len(margin)).of(margin)
            series = series_of(np.concatenate([ends[:1], arc, ends[1:]]))
            if np.abs(series).max() < _LONGEST_SERIES:
                bridges.append((surroundings(rim, cut), series, abs(ends[1] - ends[0])))
    return BittenRim(rim.clues, is_cut, bridges)


def fit_bridges(examples: Sequence[BittenRim], seed: int) -> Perceptron:
    """A long bridge encloses more, so it weighs more. An outlandish one weighs less."""
    shown = (each for example in examples for each in example.bridges)
    rows, series, chords = map(np.array, zip(*shown, strict=True))
    weight = chords**1.5 / (1 + np.linalg.norm(series, axis=1) / 2)
    scaling = np.array([rows.mean(axis=0), rows.std(axis=0) + 1e-3])
    inputs = standardised(rows, scaling).astype(np.float32)
    model = MLPRegressor(hidden_layer_sizes=(64, 48), alpha=0.1, batch_size=256, random_state=seed)
    for step in (0.003,) * 16 + (0.001,) * 6 + (0.0003,) * 4:
        model.partial_fit(inputs, series.astype(np.float32), weight / weight.mean())
        model._optimizer.learning_rate_init = step  # scikit-learn has no schedule for Adam.
    layers = zip(model.coefs_, model.intercepts_, strict=True)
    return Perceptron(scaling, tuple(map(np.vstack, layers)))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=0, show_default=True)
def main(data: Path, seed: int) -> None:
    """Train on leaves in DATA with bites cut from them, leaving out a quarter of the plants."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    sources = (source for source in fitting_sources(data) if not is_held_out(source.path))
    examples = [example for source in sources for example in examples_of(source, rng)]
    cuts = fit_ring_network([e.clues for e in examples], [e.is_cut for e in examples], rng)
    write_networks(weights, CUTS=cuts, BRIDGES=fit_bridges(examples, seed))


if __name__ == "__main__":
    main(prog_name="python -m training.bites")
