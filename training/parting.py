"""`python -m training.parting DATA` rewrites the weights that part touching leaves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.finding.heaps import Source, is_held_out
from leafgui.core.arrays import Array, Matrix
from leafgui.core.segmentation.perceptron import Perceptron
from leafgui.core.touching import weights
from leafgui.core.touching.cuts import (
    ASTRAY,
    BETWEEN,
    ON_A_SHOOT,
    WITHIN,
    chances,
    closer_traits,
    outline_traits,
    shortlist,
)
from training.cuts import NEARLY, Example, examples
from training.networks import fit, write_networks
from training.sources import fitting_sources

_FIRST_EXAMPLES = 2500
_WRONG_CUTS_KEPT, _SHOOT_CUTS_KEPT = 16, 5


@dataclass(frozen=True)
class Rows:
    """The traits of some cuts, and their kinds."""

    traits: Matrix
    kinds: Array


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--objects", default=26_000, show_default=True, help="How many to compose.")
@click.option("--seed", default=0, show_default=True)
def main(data: Path, objects: int, seed: int) -> None:
    """Train on the leaves in DATA: alone, laid against one another, and set on twigs."""
    cv2.setNumThreads(1)
    leaves = [leaf for leaf in fitting_sources(data) if not is_held_out(leaf.path)]
    write_weights(*lessons(leaves, objects, seed), seed)


def lessons(leaves: Sequence[Source], count: int, seed: int) -> tuple[list[Rows], list[Rows]]:
    """For the ranker and for the judge, which learns from what a first ranker shortlists."""
    rng = np.random.default_rng(seed)
    later = examples(leaves, count, rng)
    first = list(islice(later, _FIRST_EXAMPLES))
    ranker = fitted([_to_rank(each, _outlines(each), rng) for each in first], (48, 16), seed)
    to_rank, to_judge = [], []
    for example in chain(first, later):
        traits = _outlines(example)
        to_rank.append(_to_rank(example, traits, rng))
        best = shortlist(example.shape, example.necks, chances(ranker, traits))
        if len(best := best[example.kinds[best] != NEARLY]):
            closer = closer_traits(example.shape, example.rgb, example.necks, best)
            to_judge.append(Rows(np.hstack([traits[best], closer]), example.kinds[best]))
    return to_rank, to_judge


def write_weights(to_rank: Sequence[Rows], to_judge: Sequence[Rows], seed: int) -> None:
    ranker, judge = fitted(to_rank, (64, 24), seed), fitted(to_judge, (96, 32), seed)
    write_networks(weights, RANKER=ranker, JUDGE=judge)


def fitted(rows: Sequence[Rows], hidden: tuple[int, ...], seed: int) -> Perceptron:
    kinds = np.concatenate([each.kinds for each in rows])
    return fit(np.vstack([each.traits for each in rows]), kinds, np.ones(len(kinds)), hidden, seed)


def _outlines(example: Example) -> Matrix:
    return outline_traits(example.shape, *example.necks).astype(np.float32)


def _to_rank(example: Example, traits: Matrix, rng: Generator) -> Rows:
    """Every right cut and a few of the rest. To the ranker, a cut astray is within a leaf."""
    kinds = np.where(example.kinds == ASTRAY, WITHIN, example.kinds)
    kept = _SHOOT_CUTS_KEPT if kinds[0] == ON_A_SHOOT else _WRONG_CUTS_KEPT
    chosen = (kinds == BETWEEN) | (kinds != NEARLY) & (rng.random(len(kinds)) < kept / len(kinds))
    return Rows(traits[chosen], kinds[chosen])


if __name__ == "__main__":
    main(prog_name="python -m training.parting")
