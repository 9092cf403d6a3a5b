"""`python -m training.division DATA` rewrites the weights that tell compound leaves from simple."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.finding.heaps import DRAWN, Piece, Source, any_way
from leafgui.core.division import weights
from leafgui.core.division.compound import division_traits
from leafgui.core.division.necks import is_nearly_convex
from leafgui.core.geometry.region import Region
from training.cuts import eaten_by_insects
from training.networks import fit, write_networks
from training.sources import fitting_sources

_PRACTICE_REPEATS = 5


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=0, show_default=True)
def main(data: Path, seed: int) -> None:
    """Train on the leaves in DATA, which are compound if the table of species says so."""
    cv2.setNumThreads(1)
    write_weights(fitting_sources(data), seed)


def write_weights(leaves: Sequence[Source], seed: int) -> None:
    rng = np.random.default_rng(seed)
    rows, compound = [], []
    # A diagram's leaflets may merge until it looks lobed. Practice leaves are few, and repeated.
    real = [leaf for leaf in leaves if leaf.path.parts[0] != DRAWN]
    practice = [leaf for leaf in leaves if leaf.path.parts[0] == DRAWN and leaf.path.name.isdigit()]
    for leaf in real + _PRACTICE_REPEATS * practice:
        for blade in _versions(leaf, rng):
            if not is_nearly_convex(blade):
                rows.append(division_traits(blade))
                compound.append(leaf.compound and not leaf.is_one_leaflet)
    network = fit(np.array(rows), np.array(compound), np.ones(len(rows)), (48, 16), seed)
    write_networks(weights, DIVISION=network)


def _versions(leaf: Source, rng: Generator) -> Iterator[Region]:
    """The blade, and copies that are smaller, stalked, eaten, holed, or have shadow in gaps."""
    yield leaf.blade.region
    convex = is_nearly_convex(leaf.blade.region)
    for _ in range(int(rng.random() < 0.5) if convex else 4):
        piece = leaf.blade if rng.random() < 0.8 else leaf.whole
        piece = piece.turned(any_way(rng) * rng.uniform(45, 150) / piece.size)
        if convex or rng.random() < (0.1 if leaf.compound else 0.3):
            piece = (eaten_by_insects if rng.random() < 0.65 else _holed)(piece, rng)
        shadow = np.ones((rng.integers(1, 4),) * 2, np.uint8)
        pixels = np.pad(piece.region.mask, 3).view(np.uint8)
        yield Region(cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, shadow) > 0).trimmed()


def _holed(leaf: Piece, rng: Generator) -> Piece:
    mask = leaf.region.mask.astype(np.uint8)
    for centre in rng.choice(np.argwhere(mask), rng.integers(1, 5)):
        radii = np.rint(leaf.size * rng.uniform(0.04, 0.2, 2)).astype(int).tolist()
        cv2.ellipse(mask, centre[::-1].tolist(), radii, rng.uniform(0, 180), 0, 360, (0,), -1)
    return replace(leaf, region=replace(leaf.region, mask=mask > 0)).trimmed()


if __name__ == "__main__":
    main(prog_name="python -m training.division")
