"""Making a guide from named leaves."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Matrix, Points, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.catalog import OUTLINE_DESCRIPTORS
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.geometry.alignment import mean_outline
from leafgui.core.geometry.outline import resample
from leafgui.core.geometry.region import Region
from leafgui.core.guide.guide import FEWEST_LEAVES, Form, Guide
from leafgui.core.guide.variation import learn_variation, with_redrawings
from leafgui.core.shape.differences import comparable
from leafgui.core.shape.measure import measure
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.species.tables import look_up
from leafgui.workflows.evaluate.dataset import read_dataset

_OUTLINE_POINTS = 1024
_AVERAGED = [descriptor for descriptor in OUTLINE_DESCRIPTORS if not descriptor.learned]


@dataclass(frozen=True, eq=False)
class _Member:
    """What a guide needs of one leaf."""

    outline: Points
    diameter_mm: float
    values: dict[str, Vector]
    redrawn: Matrix
    measurements: dict[str, float]

    @classmethod
    def of(cls, cutout: Cutout) -> "_Member":
        blade = Region(cutout.mask)
        return cls(
            resample(cutout.outline, _OUTLINE_POINTS),
            cutout.diameter_mm,
            {descriptor.key: descriptor.describe(cutout) for descriptor in _AVERAGED},
            with_redrawings(cutout.outline),
            comparable(measure(blade, blade, None).fields(cutout.mm_per_px)),
        )


def build_guide(
    sources: Sequence[Path],
    recipe: Recipe,
    task: Task,
    *,
    leave_out: Collection[str] = (),
    correct_names: bool = False,
    credit: str = "",
) -> tuple[Guide, list[str]]:
    """A guide with a form for each species of each source, and notes on what was left out."""
    members: dict[tuple[str, Path], list[_Member]] = defaultdict(list)
    problems = []
    for source in sources:
        for sample in read_dataset(source, _Member.of, recipe, task):
            if sample.species in leave_out:
                continue
            if sample.value is None:
                problems.append(sample.error or f"{sample.source}: no leaf was found.")
            else:
                name = look_up(sample.species).name if correct_names else sample.species
                members[name, source].append(sample.value)

    for species, source in sorted(members):
        if len(members[species, source]) < FEWEST_LEAVES:
            problems.append(f"{species}: a guide needs {FEWEST_LEAVES} leaves of a species.")
            del members[species, source]
    if not members:
        raise LeafguiError(f"No species has the {FEWEST_LEAVES} leaves that a guide needs.")
    return _summarised(dict(sorted(members.items())), credit, task), problems


def _summarised(
    members: Mapping[tuple[str, Path], list[_Member]], credit: str, task: Task
) -> Guide:
    forms = tuple(
        _form(species, source, leaves)
        for (species, source), leaves in task.track("Averaging", members.items(), len(members))
    )
    groups = members.values()
    means = {
        d.cache_key: np.array([d.mean(np.array([m.values[d.key] for m in g])) for g in groups])
        for d in _AVERAGED
    }
    redrawn = [np.array([member.redrawn for member in group]) for group in groups]
    means[COMBINED.cache_key], variation = learn_variation(redrawn)
    return Guide(forms, means, credit, variation)


def _form(species: str, source: Path, leaves: Sequence[_Member]) -> Form:
    outline = mean_outline([leaf.outline for leaf in leaves])
    sizes = [leaf.diameter_mm for leaf in leaves if np.isfinite(leaf.diameter_mm)]
    diameter_mm = float(np.mean(sizes)) if sizes else None
    medians = {
        key: round(median(m.measurements[key] for m in leaves if key in m.measurements), 3)
        for key in sorted({key for leaf in leaves for key in leaf.measurements})
    }
    return Form(species, source.resolve().stem, len(leaves), outline, diameter_mm, medians)
