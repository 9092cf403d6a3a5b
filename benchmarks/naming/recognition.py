"""How well `combined` names leaves from references of the same set, as in a user's collection."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.naming.held_out import Sources, query, trials
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.evaluation.scores import Score, wilson
from leafgui.core.guide.learning import grouped, learn_priors
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.references import References
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.workflows.evaluate.dataset import NamedLeaf, read_dataset
from leafgui.workflows.evaluate.leaf_set import leaf_set_of
from leafgui.workflows.evaluate.scores import Protocol, evaluate, usual_clues
from leafgui.workflows.identify.describer import Described, Describer

Leaves = Sequence[NamedLeaf[Described]]


def score_of(leaves: Leaves, descriptor: Descriptor, protocol: Protocol) -> Score:
    """What `leafgui evaluate` would print."""
    (trials,) = evaluate(leaf_set_of(leaves), [descriptor], protocol, Task()).values()
    return trials[usual_clues(trials)].score


def without(leaves: Leaves, **blanks: object) -> Leaves:
    """The same leaves, with some fields of their queries blanked."""
    return [
        replace(s, value=s.value and {key: replace(q, **blanks) for key, q in s.value.items()})
        for s in leaves
    ]


def row(test: str, share: float, count: int) -> str:
    low, high = wilson(share, count)
    return f"| {test} | {100 * share:.1f} | {100 * low:.1f} to {100 * high:.1f} | {count} |"


def within_sets(data: Path) -> Iterator[str]:
    describe = Describer.of([COMBINED]).describe
    for name, protocol, title in (
        ("kew", Protocol(), "Kew, half split"),
        ("porto", Protocol(), "Porto, half split"),
    ):
        leaves = read_dataset(data / name, describe, Recipe(), Task())
        score = score_of(without(leaves, appearance=None), COMBINED, protocol)
        yield row(f"{title}, outline alone", score.top1, score.tested)
        if leaf_set_of(leaves).with_appearance:
            score = score_of(leaves, COMBINED, protocol)
            yield row(f"{title}, with appearance", score.top1, score.tested)


def from_one_leaf(sources: Sources) -> str:
    """Five times: fifty species are taught by one leaf each, with priors from the others."""
    kew = grouped(sources.leaves("kew"), lambda leaf: leaf.origin.species)
    rng, shares, count = np.random.default_rng(0), [], 0
    for _ in range(5):
        taught = rng.permutation(sorted(kew))[:50].tolist()
        priors = learn_priors([m for m in sources.sound if m.origin.species not in taught])
        pupils = [list(kew[name]) for name in taught]
        teachers = [query(leaves.pop(rng.integers(len(leaves))), False) for leaves in pupils]
        ranker = fit_ranker(COMBINED, References.of(taught, teachers), priors)
        found = list(trials([leaf for leaves in pupils for leaf in leaves], ranker))
        shares.append(np.mean([trial.rank(False) == 0 for trial in found]))
        count = len(found)
    return row("One leaf each of 50 Kew species new to the priors", float(np.mean(shares)), count)


def report(data: Path) -> Iterator[str]:
    """It needs the appearance model."""
    yield "| Test | Percent | 95% interval | Leaves |"
    yield "|---|--:|---|--:|"
    yield from within_sets(data)
    yield from_one_leaf(Sources(data))
