"""Learning how leaves vary: within a plant, between plants and sources, and between cameras."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from leafgui.core.arrays import Matrix
from leafgui.core.guide.member import Member
from leafgui.core.guide.restyling import COARSE, FLAT, RESTYLINGS, UPSIDE_DOWN
from leafgui.core.recognition.space import Prior, Priors, whitening_for

K = TypeVar("K", bound=Hashable)

# The weights of made-up changes, against the variation that was seen.
_REDRAWN_WEIGHT = 0.3
_IN_COLOUR = {COARSE: 0.3, UPSIDE_DOWN: 0.04}
_IN_SILHOUETTE = _IN_COLOUR | {FLAT: 1.0}
_SHRINKAGE = 0.03
# A plant's mean is trusted more with each leaf, up to this many.
_LEAVES_TO_TRUST = 8


def grouped(members: Iterable[Member], key: Callable[[Member], K]) -> dict[K, list[Member]]:
    groups = defaultdict(list)
    for member in members:
        groups[key(member)].append(member)
    return dict(groups)


def kind_of(member: Member) -> tuple[str, bool]:
    """A species' leaflets are as unlike its whole leaves as another species is."""
    return member.origin.species, member.origin.leaflet


def plant_of(member: Member) -> tuple[str, str]:
    return member.origin.source, member.origin.plant


def learn_priors(members: Sequence[Member]) -> Priors:
    """From members that all have an appearance."""
    coloured = [member for member in members if member.in_colour] or members
    values = _appearances(coloured)
    changes = {name: _changes(coloured, name) for name in RESTYLINGS}
    colouring = changes[FLAT].mean(axis=0)
    changes[FLAT] -= colouring
    appearance, silhouette = (
        _prior(coloured, values, sum(w * _scatter(changes[name]) for name, w in weights.items()))
        for weights in (_IN_COLOUR, _IN_SILHOUETTE)
    )
    return Priors(outline_prior(members), appearance, silhouette, colouring)


def outline_prior(members: Sequence[Member]) -> Prior:
    redrawn = np.array([member.redrawn for member in members])
    changes = (redrawn[:, 1:] - redrawn[:, :1]).reshape(-1, redrawn.shape[-1])
    return _prior(members, redrawn[:, 0], _REDRAWN_WEIGHT * _scatter(changes))


def _prior(members: Sequence[Member], values: Matrix, nuisance: Matrix | float) -> Prior:
    """A stranger's leaf differs from its kind as leaves do within a plant, and as plants do.

    Where plants are not recorded, a source stands for one.
    """
    row_of = {member: row for row, member in enumerate(members)}
    within, between, means = [], [], []
    for kind in grouped(members, kind_of).values():
        plants = [values[[row_of[m] for m in each]] for each in grouped(kind, plant_of).values()]
        centres = np.array([plant.mean(axis=0) for plant in plants])
        trust = np.array([min(len(plant) / _LEAVES_TO_TRUST, 1) for plant in plants], np.float32)
        means.append(trust @ centres / trust.sum())
        within += [plant - centre for plant, centre in zip(plants, centres, strict=True)]
        between.append((centres - means[-1]) * np.sqrt(trust)[:, None])
    covariance = _pooled(within) + _pooled(between) + nuisance
    return Prior.of(whitening_for(covariance, np.array(means), _SHRINKAGE), np.array(means))


def _appearances(members: Sequence[Member]) -> Matrix:
    return np.array([member.appearance for member in members])


def _changes(members: Sequence[Member], restyling: str) -> Matrix:
    """What each leaf that was restyled in this way lost by it; one row of zeros if none was."""
    if restyled := [member for member in members if member.restyling == restyling]:
        return np.asarray(_appearances(restyled) - np.array([m.restyled for m in restyled]))
    return np.zeros_like(_appearances(members[:1]))


def _pooled(groups: Sequence[Matrix]) -> Matrix:
    """The covariance of deviations, each group's from its own mean."""
    deviations = np.concatenate(groups)
    return np.asarray(deviations.T @ deviations / max(len(deviations) - len(groups), 1))


def _scatter(changes: Matrix) -> Matrix:
    return np.asarray(changes.T @ changes / len(changes))
