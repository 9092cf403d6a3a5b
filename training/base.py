"""`python -m training.base DATA` rewrites the weights that find the base of a blade."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import click
import cv2
import numpy as np

from benchmarks.measuring.stalked import (
    leaflets_with_bases,
    stalked_leaves,
    with_stub,
    with_sure_stalk,
    without_stalk,
)
from leafgui.core.arrays import Array, Matrix, Point
from leafgui.core.axis import weights
from leafgui.core.axis.axis import ring_of
from leafgui.core.axis.base import spacing
from leafgui.core.axis.signs import BaseSigns, facing
from leafgui.core.axis.veins import VeinMap
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.pressed import BLADE, Pressed
from leafgui.core.segmentation.perceptron import Perceptron
from leafgui.core.shape.measure import joint_of
from leafgui.core.shape.stalk import find_stalk
from training.networks import fit, write_networks

Example: TypeAlias = tuple[Matrix, Array]
"""Signs at some places on an outline, and which of those places are the base."""

# Each network's hidden layers, and whether it is shown stubs. Unlike networks err in unlike places.
_PANEL = ((40, 16), False), ((48, 16), True)
_WRONG_PLACES = 16
_NEAR = 0.04  # Of the blade's diameter. A place this near the base is neither right nor wrong.
_STRETCH, _SIDES_PX = 0.25, (150, 500)
_STUBS = 0.02, 0.06  # Of the diameter: too short to be taken for a stalk.
_MISTAKEN_COPIES = 3
_DRAWN_SEEDS = range(100, 112)


def _examples(leaf: Pressed, stubs: bool, rng: np.random.Generator) -> Iterator[Example]:
    """The blade as it is cut, pared, and with a stub, and its leaflets; with veins and none."""
    assert leaf.stalk
    joint = joint_of(leaf.blade, leaf.stalk)
    blades = [(without_stalk(leaf), joint), _stretched(without_stalk(leaf, flush=True), joint, rng)]
    if stubs:
        blades.append(_stretched(with_stub(leaf, rng.uniform(*_STUBS)), joint, rng))
    if mistaken := find_stalk(leaf.blade):  # A drawn-out tip, whose stump is no base.
        parts = leaf.blade.without(mistaken).within((0, 0, *leaf.parts.shape[::-1])) * BLADE
        blades += [(Pressed(leaf.rgb, parts), joint)] * _MISTAKEN_COPIES
    for blade, base in chain(blades, leaflets_with_bases(leaf)):
        for with_veins in True, False:
            yield _example(blade, base, with_veins, rng)


def _stretched(blade: Pressed, base: Point, rng: np.random.Generator) -> tuple[Pressed, Point]:
    """Broader, narrower or lopsided, and smaller, as another species might be."""
    height, width = blade.parts.shape
    zoom = min(1, rng.uniform(*_SIDES_PX) / max(width, height))
    linear = zoom * (np.eye(2) + rng.uniform(-_STRETCH, _STRETCH, (2, 2)) * [[1, 0.5], [0.5, 1]])
    corners = linear @ [[0, width, 0, width], [0, 0, height, height]]
    warp = np.column_stack([linear, -corners.min(axis=1)])
    size = np.ceil(np.ptp(corners, axis=1)).astype(int).tolist()
    rgb, parts = (
        cv2.warpAffine(cv2.GaussianBlur(image, (0, 0), 0.3 / zoom), warp, size)
        for image in (blade.rgb, blade.parts)
    )
    x, y = warp @ (*base, 1)
    mask = parts > BLADE // 2
    # A thin axis may break.
    return (
        (Pressed(rgb, mask * BLADE), (x, y)) if len(Region(mask).parts(9)) == 1 else (blade, base)
    )


def _example(blade: Pressed, base: Point, with_veins: bool, rng: np.random.Generator) -> Example:
    outline = blade.blade.outline
    ring, centre = ring_of(outline)
    veins = VeinMap.of(outline, blade.rgb, blade.parts > 0) if with_veins else VeinMap.of(outline)
    seen = BaseSigns(ring, centre, veins)
    count, step = len(ring), spacing(seen)
    true = np.abs(ring + centre - complex(*base)).argmin()
    right = true + np.array([0, *rng.integers(-step // 2, step // 2 + 1, 2)])
    # The tip and the other points and notches are the likeliest mistakes.
    tip = facing(ring, np.array([true]))[0][0]
    corners = np.abs(np.roll(ring, 2 * step) + np.roll(ring, -2 * step) - 2 * ring) ** 2
    chances = (corners / corners.sum() + 1 / count) / 2
    anywhere = rng.choice(count, round(_WRONG_PLACES * seen.winding), p=chances)
    wrong = np.append(anywhere, tip + rng.integers(-step, step + 1, 4)) % count
    wrong = wrong[np.abs(ring[wrong] - ring[true]) > _NEAR * 2 * np.abs(ring).max()]
    places = np.append(right % count, wrong)
    signs = seen.at(places)
    return signs.astype(np.float32), np.arange(len(places)) < len(right)


def _drawn_leaves() -> Iterator[Pressed]:
    for kind in KINDS:
        for seed in _DRAWN_SEEDS:
            if leaf := with_sure_stalk(Picture(leaf_picture(kind, seed))):
                yield leaf


def write_weights(real: Iterable[Pressed], seed: int) -> None:
    leaves = [*real, *_drawn_leaves()]
    write_networks(weights, PANEL=[_fitted(leaves, *each, seed) for each in _PANEL])


def _fitted(leaves: list[Pressed], hidden: tuple[int, ...], stubs: bool, seed: int) -> Perceptron:
    rng = np.random.default_rng(seed)
    shown = (example for leaf in leaves for example in _examples(leaf, stubs, rng))
    signs, is_base = map(np.concatenate, zip(*shown, strict=True))
    return fit(signs, is_base, np.ones(len(signs)), hidden, seed)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=0, show_default=True)
def main(data: Path, seed: int) -> None:
    """Train on the leaves in DATA whose stalks show where their bases are."""
    cv2.setNumThreads(1)
    write_weights((each.leaf for each in stalked_leaves(data, held_out=False)), seed)


if __name__ == "__main__":
    main(prog_name="python -m training.base")
