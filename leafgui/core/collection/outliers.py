"""Specimens that the other leaves of their own species do not explain."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.recognition.references import References
from leafgui.core.recognition.space import Prior, Space, thinned, unit_rows

_FEWEST_OTHERS = 2
_MOST_PEERS = 300
# Times farther from its own species than from another, or than its peers are from theirs.
_NEARER_ELSEWHERE, _FAR_FROM_PEERS = 1.5, 4.0
# Among near copies every leaf would be many times farther than usual.
_LEAST_DISTANCE = 0.1


@dataclass(frozen=True)
class Outlier:
    """`doubt` is over 1, and `rather` is the species that explains it better, if one does."""

    row: int
    doubt: float
    rather: str | None


def outliers(references: References, groups: Sequence[str], prior: Prior) -> list[Outlier]:
    """The most doubtful first. A group is named as one, so no leaf vouches for its own group."""
    members = references.rows_by_species()
    names, values = list(members), references.values
    space = Space.learn([values[rows] for rows in members.values()], prior)
    directions = unit_rows(space.place(values))
    means = unit_rows(np.array([directions[rows].mean(axis=0) for rows in members.values()]))
    group_numbers = np.unique(groups, return_inverse=True)[1]
    found = []
    for place, rows in enumerate(members.values()):
        own = _to_own_species(directions[rows], group_numbers[rows])
        if np.isnan(own).all():
            continue
        others = 1 - directions[rows] @ means.T
        others[:, place] = np.inf
        elsewhere = own / np.maximum(others.min(axis=1), _LEAST_DISTANCE) / _NEARER_ELSEWHERE
        apart = own / max(float(np.nanmedian(own)), _LEAST_DISTANCE) / _FAR_FROM_PEERS
        doubts = np.maximum(elsewhere, apart)
        for n in np.flatnonzero(doubts > 1):
            rather = names[others[n].argmin()] if elsewhere[n] > 1 else None
            found.append(Outlier(int(rows[n]), float(doubts[n]), rather))
    return sorted(found, key=lambda outlier: -outlier.doubt)


def _to_own_species(directions: Matrix, groups: Array) -> Vector:
    """Each leaf's distance to those of other groups; NaN if they are too few to judge it by.

    It is to their mean or to the second nearest, so that a species may have several forms
    while two leaves with the same mistake cannot clear each other.
    """
    peers = thinned(directions, _MOST_PEERS)
    if len(peers) <= _FEWEST_OTHERS:
        return np.full(len(directions), np.nan)
    independent = groups[:, None] != thinned(groups, _MOST_PEERS)
    to_mean = 1 - np.vecdot(directions, unit_rows(independent @ peers))
    to_peers = np.where(independent, 1 - directions @ peers.T, np.inf)
    nearest = np.minimum(to_mean, np.partition(to_peers, 1, axis=1)[:, 1])
    return np.where(independent.sum(axis=1) >= _FEWEST_OTHERS, nearest, np.nan)
