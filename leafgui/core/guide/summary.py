"""From described leaves to a guide's forms and their statistics."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from statistics import median
from typing import Any

import numpy as np

from leafgui.core.arrays import Matrix, Vector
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
    means[COMBINED.cache_key] = _drawn_together(leaves, lambda member: member.redrawn[0])
    everyone = [member for form in leaves for member in form]
    if all(member.appearance is not None for member in everyone):
        seen = [[m for m in form if m.in_colour] if in_colour(form) else form for form in leaves]
        means[APPEARANCE.cache_key] = _drawn_together(seen, lambda m: m.appearance, by_colour=True)
    prior = priors.outline if priors else outline_prior(everyone)
    transform = Space.learn((), prior).transform
    components = []
    for form in leaves:
        rows = np.concatenate([member.redrawn for member in form])
        deviations = thinned(rows, _MOST_ROWS_FOR_COMPONENTS) - rows.mean(axis=0)
        components.append(principal_components(deviations, deviations @ transform))
    return Guide(tuple(forms), means, np.array(components), credit, priors)


def in_colour(leaves: Sequence[Member]) -> bool:
    return _pictures([leaf for leaf in leaves if leaf.in_colour]) >= FEWEST_LEAVES


def _drawn_together(
    leaves: Sequence[Sequence[Member]], values: Callable[[Member], Any], by_colour: bool = False
) -> Matrix:
    """Each form's mean, drawn half way to that of its kind, to shed its source's oddities."""

    def kind(form: Sequence[Member]) -> Hashable:
        return kind_of(form[0]), by_colour and in_colour(form)

    def mean(members: Sequence[Member]) -> Vector:
        # A plant counts as the root of its number of leaves, since they are so alike.
        counts = Counter(map(plant_of, members))
        weights = np.array([counts[plant_of(member)] ** -0.5 for member in members], np.float32)
        return np.asarray(weights @ np.array(list(map(values, members))) / weights.sum())

    kinds: dict[Hashable, list[Member]] = defaultdict(list)
    for form in leaves:
        kinds[kind(form)] += form
    return np.array([(mean(form) + mean(kinds[kind(form)])) / 2 for form in leaves])


def _pictures(members: Sequence[Member]) -> int:
    return len({member.origin.picture for member in members})
