"""Which leaves are references, which are asked, and among which options."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leafgui import LeafguiError
from leafgui.core.evaluation.scores import split
from leafgui.core.quiz.contest import OPTIONS, Rules
from leafgui.core.species import name_key

MOST_REFERENCES = 8  # Of one species: as many as a player will look through.


@dataclass(frozen=True)
class Asked:
    leaf: int
    truth: int
    options: tuple[int, ...]


@dataclass(frozen=True)
class Deal:
    """Leaves are places in what was dealt from; `references` has some for each species."""

    species: tuple[str, ...]
    references: tuple[tuple[int, ...], ...]
    asked: tuple[Asked, ...]


def least_species(rules: Rules) -> int:
    return OPTIONS if rules.four_options else 2


def deal(names: Sequence[str], groups: Sequence[str], rules: Rules) -> Deal:
    """As many leaves as the rules ask for, or as can be spared.

    The references are settled before any leaf is drawn, so their number says nothing about what
    is asked. Each draw is from all species with leaves left, so elimination does not help.
    """
    rng = np.random.default_rng(rules.seed)
    known, spare = _sides(names, groups, rules.species, rng)
    species = tuple(sorted(known.keys() & spare.keys(), key=lambda name: (name_key(name), name)))
    if len(species) < (least := least_species(rules)):
        raise LeafguiError(
            f"This quiz needs {least} species that each have leaves from two or more plants or"
            f" pictures, and has {len(species)}."
        )
    asked: list[Asked] = []
    while len(asked) < rules.leaves and (left := [n for n, s in enumerate(species) if spare[s]]):
        truth = int(rng.choice(left))
        options = range(len(species))
        offered = _few(options, truth, rng) if rules.four_options else tuple(options)
        asked.append(Asked(spare[species[truth]].pop(), truth, offered))
    references = tuple(tuple(known[name][:MOST_REFERENCES]) for name in species)
    return Deal(species, references, tuple(asked[n] for n in rng.permutation(len(asked))))


def _sides(
    names: Sequence[str], groups: Sequence[str], wanted: Sequence[str], rng: np.random.Generator
) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """Each species' leaves that may be references and that may be asked, shuffled."""
    if unknown := set(wanted) - set(names):
        raise LeafguiError(f"The collection has no species called {min(unknown)}.")
    chosen = set(wanted or names)
    leaves = [leaf for leaf, name in enumerate(names) if name in chosen]
    trains = split([names[n] for n in leaves], [groups[n] for n in leaves], None, rng)
    known: dict[str, list[int]] = defaultdict(list)
    spare: dict[str, list[int]] = defaultdict(list)
    for place in rng.permutation(len(leaves)):
        (known if trains[place] else spare)[names[leaves[place]]].append(leaves[place])
    return known, spare


def _few(species: Sequence[int], truth: int, rng: np.random.Generator) -> tuple[int, ...]:
    """In the order of their names, which knows nothing of the truth."""
    others = rng.choice([each for each in species if each != truth], OPTIONS - 1, replace=False)
    return tuple(sorted([truth, *others.tolist()]))
