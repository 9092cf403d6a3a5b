"""From described leaves to a guide's forms and their statistics."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.descriptors.learned import APPEARANCE, COMBINED
from leafgui.core.geometry.alignment import mean_outline
from leafgui.core.guide.guide import Form, Guide
from leafgui.core.guide.learning import grouped, kind_of, outline_prior, plant_of
from leafgui.core.guide.member import AVERAGED, Member
from leafgui.core.recognition.patterns import principal_components
from leafgui.core.recognition.space import Priors, Space, thinned

# A mean of fewer leaves would give one of them away.
FEWEST_LEAVES = 3
_MOST_LEAVES_DRAWN = 24
_MOST_ROWS_FOR_COMPONENTS = 400


def in_forms(members: Sequence[Member], fewest: int = FEWEST_LEAVES) -> list[list[Member]]:
    """By species, leaf or leaflet, and source; but for those from too few pictures."""
    forms = grouped(members, lambda member: (*kind_of(member), member.origin.source))
    return [forms[key] for key in sorted(forms) if _pictures(forms[key]) >= fewest]


def form_of(leaves: Sequence[Member]) -> Form:
    origin = leaves[0].origin
    sizes = [leaf.diameter_mm for leaf in leaves if leaf.diameter_mm]
    medians = {
        key: round(median(m.measurements[key] for m in leaves if key in m.measurements), 3)
        for key in sorted({key for leaf in leaves for key in leaf.measurements})
    }
    outlines = thinned(np.array([leaf.outline for leaf in leaves], float), _MOST_LEAVES_DRAWN)
    return Form(
        origin.species,
        origin.source,
        len(leaves),
        mean_outline(list(outlines)),
        float(np.mean(sizes)) if sizes else None,
        medians,
        origin.leaflet,
        in_colour(leaves),
    )


def guide_of(
    forms: Sequence[Form],
    leaves: Sequence[Sequence[Member]],
    credit: str = "",
    priors: Priors | None = None,
) -> Guide:
    """`leaves` are those of each form."""
    means = {
        d.cache_key: np.array(
            [d.mean(np.array([m.values[d.cache_key] for m in g])) for g in leaves]
        )
        for d in AVERAGED
    }
    means[COMBINED.cache_key] = np.array([_mean(g, [m.redrawn[0] for m in g]) for g in leaves])
    everyone = [member for form in leaves for member in form]
    if all(member.appearance is not None for member in everyone):
        means[APPEARANCE.cache_key] = _appearances(leaves)
    prior = priors.outline if priors else outline_prior(everyone)
    transform = Space.spanning(prior.means, prior.whitening).transform
    components = []
    for form, mean in zip(leaves, means[COMBINED.cache_key], strict=True):
        rows = np.concatenate([member.redrawn for member in form])
        deviations = thinned(rows, _MOST_ROWS_FOR_COMPONENTS) - mean
        components.append(principal_components(deviations, deviations @ transform))
    return Guide(tuple(forms), means, np.array(components), credit, priors)


def in_colour(leaves: Sequence[Member]) -> bool:
    return _pictures([leaf for leaf in leaves if leaf.in_colour]) >= FEWEST_LEAVES


def _appearances(leaves: Sequence[Sequence[Member]]) -> Matrix:
    """A form in colour is drawn half way to the mean of its kind, to shed its source's look."""
    coloured = [[m for m in form if m.in_colour] if in_colour(form) else [] for form in leaves]
    kinds = grouped((member for form in coloured for member in form), kind_of)

    def mean(members: Sequence[Member]) -> Vector:
        return _mean(members, [member.appearance for member in members])

    return np.array(
        [
            (mean(own) + mean(kinds[kind_of(own[0])])) / 2 if own else mean(form)
            for form, own in zip(leaves, coloured, strict=True)
        ]
    )


def _mean(members: Sequence[Member], values: Sequence[Array | None]) -> Vector:
    """A plant counts as the root of its number of leaves, since they are so alike."""
    leaves = Counter(map(plant_of, members))
    weights = np.array([leaves[plant_of(member)] ** -0.5 for member in members], np.float32)
    return np.asarray(weights @ np.array(values) / weights.sum())


def _pictures(members: Sequence[Member]) -> int:
    return len({member.origin.picture for member in members})
