"""Guides built as the built-in one is, but without the leaves that they are then asked about."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from leafgui.core.arrays import Vector
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.guide.guide import Form
from leafgui.core.guide.learning import grouped, learn_priors
from leafgui.core.guide.member import Member
from leafgui.core.guide.summary import guide_of, in_colour, in_forms
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import Query
from leafgui.core.species import genus_of
from leafgui.core.task import Task
from leafgui.workflows.guide.built_in import (
    FEWEST_PICTURES,
    SETS,
    PublishedSet,
    labelled,
    sound_members,
)

PLANT_FOLDS, SPECIES_FOLDS = 5, 4
_BATCH = 256


@dataclass(frozen=True, eq=False)
class Trial:
    """A leaf's distance to each species: by outline, and then with appearance."""

    truth: str
    species: Sequence[str]
    distances: tuple[Vector, Vector]
    leaflet: bool = False
    may_match: bool = True

    @property
    def is_known(self) -> bool:
        return self.truth in self.species

    def rank(self, appearance: bool) -> float:
        distances = self.distances[appearance]
        if not self.is_known:
            return np.inf
        return float(np.sum(distances < distances[self.species.index(self.truth)]))

    def in_wrong_genus(self, appearance: bool) -> bool:
        return genus_of(self.species[self.distances[appearance].argmin()]) != genus_of(self.truth)


def top_1_and_5(asked: Sequence[Trial], appearance: bool) -> str:
    """In percent, as means over species."""
    ranks = defaultdict(list)
    for trial in asked:
        ranks[trial.truth].append(trial.rank(appearance))
    first, five = np.mean([np.mean(np.c_[each] < (1, 5), axis=0) for each in ranks.values()], 0)
    return f"{100 * first:.1f} / {100 * five:.1f}"


class Sources:
    """Only sound leaves teach, but every leaf that was found is asked about, failed or not."""

    def __init__(self, data: Path) -> None:
        self.sound = sound_members(data, SETS, Task())
        extra = PublishedSet("studio"), PublishedSet("tropical")
        self._found = {each.folder: each.members(data, Task())[0] for each in (*SETS, *extra)}

    def leaves(self, *folders: str, leaflets: bool = False) -> list[Member]:
        return [m for name in folders for m in self._found[name] if m.origin.leaflet == leaflets]

    def ranker(self, keep: Callable[[Member], bool]) -> Ranker:
        leaves = in_forms([member for member in self.sound if keep(member)], FEWEST_PICTURES)
        priors = learn_priors([member for form in leaves for member in form])
        # Drawing the mean outlines takes longer than all the rest, and changes no answer.
        forms = [
            labelled(
                Form(
                    f[0].origin.species,
                    f[0].origin.source,
                    len(f),
                    np.empty((0, 2)),
                    in_colour=in_colour(f),
                )
            )
            for f in leaves
        ]
        return fit_ranker(COMBINED, guide_of(forms, leaves).references(COMBINED), priors)

    def plants_left_out(self) -> Iterator[Trial]:
        """`clef`'s leaves and leaflets, of the species that have two plants or more."""
        rng, fold_of = np.random.default_rng(0), {}
        for leaves in grouped(self.leaves("clef"), lambda m: m.origin.species).values():
            if len(plants := sorted({_plant(leaf) for leaf in leaves})) > 1:
                folds = (rng.integers(PLANT_FOLDS) + rng.permutation(len(plants))) % PLANT_FOLDS
                fold_of |= dict(zip(plants, folds.tolist(), strict=True))
        for fold in range(PLANT_FOLDS):
            held = {plant for plant, its_fold in fold_of.items() if its_fold == fold}
            ranker = self.ranker(lambda member, held=held: _plant(member) not in held)
            yield from trials([m for m in self._found["clef"] if _plant(m) in held], ranker)

    def source_left_out(self, *folders: str) -> Iterator[Trial]:
        """Its leaves, of the species that another source has in colour."""
        others = [m for m in self.sound if m.origin.source not in folders and m.in_colour]
        shared = {form[0].origin.species for form in in_forms(others, FEWEST_PICTURES)}
        asked = [leaf for leaf in self.leaves(*folders) if leaf.origin.species in shared]
        return trials(asked, self.ranker(lambda member: member.origin.source not in folders))

    def known_only_from(self, *folders: str) -> Iterator[Trial]:
        """`clef`'s leaves of these sets' species, with those species' other forms taken away."""
        theirs = in_forms([m for m in self.sound if m.origin.source in folders], FEWEST_PICTURES)
        both = {f[0].origin.species for f in theirs} & {
            m.origin.species for m in self.leaves("clef")
        }
        ranker = self.ranker(lambda m: m.origin.species not in both or m.origin.source in folders)
        return trials([leaf for leaf in self.leaves("clef") if leaf.origin.species in both], ranker)

    def species_left_out(self, *folders: str) -> Iterator[Trial]:
        names = sorted({member.origin.species for member in self.sound})
        for part in np.array_split(np.random.default_rng(0).permutation(names), SPECIES_FOLDS):
            held = set(part.tolist())
            ranker = self.ranker(lambda member, held=held: member.origin.species not in held)
            yield from trials(
                [m for m in self.leaves(*folders) if m.origin.species in held], ranker
            )


def trials(leaves: Sequence[Member], ranker: Ranker) -> Iterator[Trial]:
    for start in range(0, len(leaves), _BATCH):
        batch = leaves[start : start + _BATCH]
        plain, _ = ranker.measure([query(leaf, appearance=False) for leaf in batch])
        seen, _ = ranker.measure([query(leaf, appearance=True) for leaf in batch])
        for leaf, *distances in zip(batch, plain, seen, strict=True):
            yield Trial(leaf.origin.species, ranker.species, tuple(distances), leaf.origin.leaflet)


def query(leaf: Member, appearance: bool) -> Query:
    return Query(
        leaf.redrawn[0], appearance=leaf.appearance if appearance and leaf.in_colour else None
    )


def _plant(member: Member) -> tuple[str, str, str]:
    return member.origin.source, member.origin.species, member.origin.plant
