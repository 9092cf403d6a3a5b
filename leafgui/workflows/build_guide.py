"""Making a guide from named leaves."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from leafgui.core.alignment import mean_outline
from leafgui.core.arrays import Points
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.errors import LeafguiError
from leafgui.core.guide import FEWEST_LEAVES, Form, Guide
from leafgui.core.outline import resample
from leafgui.core.recipe import Recipe
from leafgui.core.task import Task
from leafgui.storage.species import look_up
from leafgui.workflows.dataset import read_dataset
from leafgui.workflows.evaluate import Described

_OUTLINE_POINTS = 1024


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
    descriptors = list(DESCRIPTORS.values())

    def keep(cutout: Cutout) -> tuple[Points, Described]:
        return resample(cutout.outline, _OUTLINE_POINTS), Described.of(cutout, descriptors)

    members: dict[tuple[str, Path], list[tuple[Points, Described]]] = defaultdict(list)
    problems = []
    for source in sources:
        for sample in read_dataset(source, keep, recipe, task):
            if sample.species in leave_out:
                continue
            if sample.value is None:
                problems.append(sample.error or f"{sample.source}: no leaf was found.")
            else:
                name = look_up(sample.species).name if correct_names else sample.species
                members[name, source].append(sample.value)

    forms, means = [], defaultdict(list)
    for (species, source), leaves in task.track("Averaging", sorted(members.items()), len(members)):
        if len(leaves) < FEWEST_LEAVES:
            problems.append(f"{species}: a guide needs {FEWEST_LEAVES} leaves of a species.")
            continue
        outline = mean_outline([outline for outline, _ in leaves])
        sizes = [leaf.diameter_mm for _, leaf in leaves if np.isfinite(leaf.diameter_mm)]
        diameter_mm = float(np.mean(sizes)) if sizes else None
        forms.append(Form(species, source.resolve().stem, len(leaves), outline, diameter_mm))
        for descriptor in descriptors:
            rows = np.array([leaf.values[descriptor.key] for _, leaf in leaves])
            means[descriptor.cache_key].append(descriptor.mean(rows))
    if not forms:
        raise LeafguiError(f"No species has the {FEWEST_LEAVES} leaves that a guide needs.")
    return Guide(tuple(forms), {k: np.array(rows) for k, rows in means.items()}, credit), problems
