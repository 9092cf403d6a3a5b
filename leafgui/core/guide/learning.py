"""Learning how leaves vary: within a plant, between plants and sources, and between cameras."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from leafgui.core.arrays import Matrix
from leafgui.core.guide.member import Member
from leafgui.core.guide.restyling import FLAT, RESTYLINGS
from leafgui.core.recognition.priors import Lift, Priors
from leafgui.core.recognition.space import Prior, whitening_for

K = TypeVar("K", bound=Hashable)

# The weights of made-up changes, against the variation that was seen.
_REDRAWN_WEIGHT, _RESTYLED_WEIGHT = 0.5, 0.3
_OUTLINE_SHRINKAGE, _APPEARANCE_SHRINKAGE = 0.05, 0.1
# A plant's mean is trusted more with each leaf, up to this many.
_LEAVES_TO_TRUST = 8
_REDUCED, _HIDDEN, _LIFTED = 120, 2000, 200
_BIAS_SPREAD = 0.7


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
    outline = outline_prior(members)
    lift, lifted = _learn_lift(members, outline)
    coloured = [member for member in members if member.in_colour] or members
    values = _appearances(coloured)
    size = values.shape[1]
    colouring, nuisance = np.zeros(size, np.float32), np.zeros((size, size), np.float32)
    for name in RESTYLINGS:
        if restyled := [member for member in members if member.restyling == name]:
            changes = _appearances(restyled) - np.array([member.restyled for member in restyled])
            if name == FLAT:
                colouring = changes.mean(axis=0)
                changes -= colouring
            nuisance += _RESTYLED_WEIGHT * _scatter(changes)
    appearance = _prior(coloured, values, nuisance, _APPEARANCE_SHRINKAGE)
    return Priors(outline, lift, lifted, appearance, colouring)


def outline_prior(
    members: Sequence[Member], features: Callable[[Matrix], Matrix] = np.asarray
) -> Prior:
    """Of the multi-scale values, or of `features` of them."""
    values = features(np.array([member.redrawn[0] for member in members]))
    redrawings = [m.redrawn[1 + n % (len(m.redrawn) - 1)] for n, m in enumerate(members)]
    nuisance = _REDRAWN_WEIGHT * _scatter(features(np.array(redrawings)) - values)
    return _prior(members, values, nuisance, _OUTLINE_SHRINKAGE)


def _learn_lift(members: Sequence[Member], outline: Prior) -> tuple[Lift, Prior]:
    reduce, centre = _discriminants(outline, _REDUCED), outline.means.mean(axis=0)
    reduced = (np.array([member.redrawn[0] for member in members]) - centre) @ reduce
    chance = np.random.default_rng(0).standard_normal((reduce.shape[1] + 1, _HIDDEN), np.float32)
    widen = chance[1:] / np.sqrt(np.square(reduced).sum(axis=1).mean())
    lift = Lift(centre, reduce, widen, _BIAS_SPREAD * chance[0], np.empty((_HIDDEN, 0)))
    hidden = outline_prior(members, lift.hidden)
    read_out = _discriminants(hidden, _LIFTED)
    whitened = Prior(np.eye(read_out.shape[1], dtype=np.float32), hidden.means @ read_out)
    return replace(lift, read_out=read_out), whitened


def _discriminants(prior: Prior, most: int) -> Matrix:
    """The directions (features, most) in which species differ most, each whitened within them."""
    spread = (prior.means - prior.means.mean(axis=0)) @ prior.whitening
    axes = np.linalg.svd(spread, full_matrices=False).Vh[:most]
    return np.asarray(prior.whitening @ axes.T)


def _prior(members: Sequence[Member], values: Matrix, nuisance: Matrix, shrinkage: float) -> Prior:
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
    return Prior(whitening_for(covariance, np.array(means), shrinkage), np.array(means))


def _appearances(members: Sequence[Member]) -> Matrix:
    return np.array([member.appearance for member in members])


def _pooled(groups: Sequence[Matrix]) -> Matrix:
    """The covariance of deviations, each group's from its own mean."""
    deviations = np.concatenate(groups)
    return np.asarray(deviations.T @ deviations / max(len(deviations) - len(groups), 1))


def _scatter(changes: Matrix) -> Matrix:
    return np.asarray(changes.T @ changes / len(changes))
