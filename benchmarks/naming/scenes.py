"""How well outdoor photos are named with no click, and how far the verdicts on them hold.

The last lines give the constants for `core.recognition.verdict`. The verdicts in the table come
from constants that were fitted on other species.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.naming.held_out import Sources, Trial, top_1_and_5
from benchmarks.naming.verdicts import Calibrator, verdict_shares
from leafgui.core.analysis import analyse
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.models import Networks, no_networks
from leafgui.core.recognition.references import Query
from leafgui.core.recognition.scenes import agree, pooled
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.models import required_network
from leafgui.workflows.guide.built_in import OUTDOORS
from leafgui.workflows.guide.scenes import OutdoorPhoto, outdoor_photos, scene_forms
from leafgui.workflows.identify.describer import Describer
from leafgui.workflows.parallel import in_order

FOLDS = 4
# Tracing is slow, so only the first few photos of each plant are traced.
TRACED_OF_A_PLANT = 3
# How often a photo is taken to show a species that is known outdoors, one that is known only on
# plain paper, and one that the guide lacks.
SHARES = {"plant": 0.5, "source": 0.3, "species": 0.2}
_SHARES_WITH_NO_LEAF = {"plant": 0.5, "source": 0, "species": 0.5}

Leaves = Mapping[OutdoorPhoto, Query | None]


def plant_of(photo: OutdoorPhoto) -> str:
    return photo.page.file.path.name.partition("_")[0]


def main_leaf(networks: Networks, photo: OutdoorPhoto) -> Query | None:
    leaves = analyse(photo.page.load(), Recipe(), None, networks).leaves
    return Describer.of([COMBINED]).describe(leaves[0].cutout)[COMBINED.key] if leaves else None


class Folds:
    """Each holds out some plants, from the outdoor forms and from the rest of the guide."""

    def __init__(self, photos: Sequence[OutdoorPhoto], sources: Sources) -> None:
        self._photos, self._fold_of = photos, {}
        self._species = sorted({photo.species for photo in photos})
        for start, species in enumerate(self._species):
            plants = sorted({plant_of(photo) for photo in photos if photo.species == species})
            self._fold_of |= {plant: (start + n) % FOLDS for n, plant in enumerate(plants)}
        self._rankers = [
            sources.ranker(lambda member, n=n: self._fold_of.get(member.origin.plant) != n)
            for n in range(FOLDS)
        ]

    def trials(self, leaves: Leaves) -> dict[str, list[Trial]]:
        """Of each of those three kinds. The last are all the photos, less their own species."""
        found: dict[str, list[Trial]] = {kind: [] for kind in SHARES}
        for fold, ranker in enumerate(self._rankers):
            forms = scene_forms(p for p in self._photos if self._fold_of[plant_of(p)] != fold)
            for photo in (p for p in leaves if self._fold_of[plant_of(p)] == fold):
                outdoors = forms.distances(photo.embedding)
                leaf = leaves[photo]
                to_leaf = (
                    dict(zip(ranker.species, ranker.measure([leaf])[0][0], strict=True))
                    if leaf
                    else {}
                )
                kind = "plant" if photo.species in outdoors else "source"
                found[kind].append(_trial(photo, outdoors, to_leaf))
                found["species"].append(_trial(photo, outdoors, to_leaf, lacking=photo.species))
        return found


def _trial(
    photo: OutdoorPhoto,
    outdoors: Mapping[str, float],
    to_leaf: Mapping[str, float],
    lacking: str = "",
) -> Trial:
    species = [name for name in to_leaf or outdoors if name != lacking]
    own = np.array([(to_leaf or outdoors)[name] for name in species])
    distances = pooled(outdoors, species, own) if to_leaf else own
    agreed = bool(to_leaf) and agree(own, distances)
    return Trial(photo.species, species, (distances, distances), may_match=agreed)


def rows(found: Mapping[str, Mapping[str, list[Trial]]]) -> Iterator[str]:
    yield (
        "| Judged by | The species is known | Species | Photos | Top-1 / top-5 | Called `match`"
        " | Of those, right | `match` in the wrong genus |"
    )
    yield "|---|---|--:|--:|--:|--:|--:|--:|"
    questions = "called `match`", "right, of those called `match`", "`match` in the wrong genus"
    fitted = []
    for title, kinds in found.items():
        # With no leaf, a species that is not known outdoors cannot be named at all.
        nameable = [trial for trial in kinds["plant"] + kinds["source"] if trial.is_known]
        unnameable = kinds["species"] + [t for t in kinds["source"] if not t.is_known]
        shares = SHARES if len(nameable) > len(kinds["plant"]) else _SHARES_WITH_NO_LEAF
        calibrator = Calibrator({**kinds, "source": nameable, "species": unnameable}, True, shares)
        curves = calibrator.fitted_on_others(sorted({trial.truth for trial in kinds["species"]}))
        fitted.append(f"    {title}: {calibrator.fit()}")
        for known, asked in zip(("outdoors", "on paper", "not"), kinds.values(), strict=True):
            said = verdict_shares(asked, curves, True)
            counts = len({trial.truth for trial in asked}), len(asked)
            cells = *counts, top_1_and_5(asked, True), *(said.get(q, "") for q in questions)
            yield f"| {title} | {known} | {' | '.join(map(str, cells))} |"
    yield ""
    yield from fitted


def report(data: Path) -> Iterator[str]:
    """It needs both models."""
    photos = outdoor_photos(data / OUTDOORS.folder, Task())
    folds, plants = Folds(photos, Sources(data)), [plant_of(photo) for photo in photos]
    few = [p for n, p in enumerate(photos) if plants[:n].count(plants[n]) < TRACED_OF_A_PLANT]
    ways = {"The photo alone": dict.fromkeys(photos)}
    for title, networks in (
        ("With a leaf found without the tracer", no_networks),
        ("With the traced leaf", required_network),
    ):
        ways[title] = dict(zip(few, in_order(partial(main_leaf, networks), few), strict=True))
    return rows({title: folds.trials(leaves) for title, leaves in ways.items()})
