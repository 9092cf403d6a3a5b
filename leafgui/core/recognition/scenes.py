"""Naming an outdoor photo as a whole, together with its main leaf."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import Query
from leafgui.core.recognition.space import Space, scatter_within, unit_rows, whitening_for
from leafgui.core.recognition.verdict import SCENE_ALONE, SCENE_WITH_LEAF, Answer

# There are far fewer outdoor photos than numbers that describe one.
_SHRINKAGE = 0.5
# The scene's weight in a geometric mean with the leaf.
_SCENE_SHARE = 0.6
# How far a scene counts as being from a species that is not known outdoors. No scene counts as
# further than this from any species, so one that resembles none leaves the leaf to decide.
_UNSEEN = 0.7


@dataclass(frozen=True, eq=False)
class SceneForms:
    """The species that are known outdoors, and their photos' `means` (species, features).

    The `transform` (features, features) leads into their discriminant space.
    """

    species: tuple[str, ...]
    means: Matrix
    transform: Matrix

    @classmethod
    def learn(cls, photos: Mapping[str, Matrix]) -> "SceneForms":
        """From the embeddings (photos, features) of each species."""
        means = np.array([each.mean(axis=0) for each in photos.values()])
        whitening = whitening_for(scatter_within(list(photos.values()))[0], means, _SHRINKAGE)
        return cls(tuple(photos), means, Space.spanning(means, whitening).transform)

    def distances(self, scene: Vector) -> dict[str, float]:
        """Cosine distances, by species."""
        space = Space(self.means.mean(axis=0), self.transform)
        placed = unit_rows(space.place(np.vstack([scene, self.means])))
        return dict(zip(self.species, (1 - placed[1:] @ placed[0]).tolist(), strict=True))


def pooled(outdoors: Mapping[str, float], species: list[str], to_leaf: Vector) -> Vector:
    """Distances (species,) from those of a scene and those of its leaf."""
    to_scene = np.clip([outdoors.get(name, _UNSEEN) for name in species], 0, _UNSEEN)
    return np.asarray(to_scene**_SCENE_SHARE * to_leaf ** (1 - _SCENE_SHARE))


def agree(to_leaf: Vector, pooled: Vector) -> bool:
    """A scene is often sure of a lookalike of a species that it has never seen, so a match needs
    the leaf to put the same species first."""
    return bool(to_leaf.argmin() == pooled.argmin())


def scene_answer(
    ranker: Ranker,
    outdoors: Mapping[str, float],
    leaf: Query | None = None,
    *,
    among: set[str],
    outside: Container[str],
    top: int,
) -> Answer:
    """`outdoors` holds the scene's distances. With no leaf, only those species can be named."""
    if leaf:
        (to_leaf,), (to_rows,) = ranker.measure([leaf])
        to_species = pooled(outdoors, ranker.species, to_leaf)
        curve = SCENE_WITH_LEAF if agree(to_leaf, to_species) else SCENE_WITH_LEAF.without_match()
    else:
        to_species = np.array([outdoors.get(name, np.inf) for name in ranker.species])
        to_rows = np.zeros(sum(map(len, ranker.rows.values())))
        among, curve = among & outdoors.keys(), SCENE_ALONE
    answer = ranker.judge(to_species, to_rows, curve, among=among, outside=outside, top=top)
    return replace(answer, used_appearance=True, used_scene=True)
