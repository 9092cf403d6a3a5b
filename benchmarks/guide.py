"""How well the built-in guide names leaves that it has not seen, and how far its verdicts hold.

The last lines give the constants for `core.recognition.verdict`. The rows on verdicts do not use
them: each species is judged by constants that were fitted on other species.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.held_out import Sources, Trial, trials
from benchmarks.verdicts import Calibrator
from leafgui.core.evaluation.scores import wilson
from leafgui.core.recognition.ranker import FOREIGN_HANDICAP
from leafgui.core.recognition.verdict import OddsCurve, Verdict
from leafgui.core.species import genus_of
from leafgui.storage.species.tables import look_up

LEAFSNAP = ("leafsnap-field", "leafsnap-lab", "leafsnap-large")
_CALIBRATION_FOLDS = 5

Trials = Mapping[str, Sequence[Trial]]


def run(sources: Sources) -> Trials:
    whole, plants = sources.ranker(lambda _: True), list(sources.plants_left_out())
    return {
        "plants": [trial for trial in plants if not trial.leaf.origin.leaflet],
        "leaflets": [trial for trial in plants if trial.leaf.origin.leaflet],
        "clef": list(sources.source_left_out("clef")),
        "others": list(sources.source_left_out("porto", "swedish")),
        "leafsnap": list(sources.source_left_out(*LEAFSNAP)),
        "kew": list(sources.known_from_kew_alone()),
        "species": list(sources.species_left_out("clef", "porto", "swedish", "leafsnap-large")),
        "studio": list(trials(sources.leaves("studio"), whole)),
        "tropical": list(trials(sources.leaves("tropical"), whole)),
    }


def in_flora(found: Sequence[Trial], flora: str) -> list[Trial]:
    outside = {name for trial in found for name in trial.species if look_up(name).is_outside(flora)}

    def searched(trial: Trial) -> Trial:
        handicaps = [FOREIGN_HANDICAP if name in outside else 1 for name in trial.species]
        return replace(trial, distances=tuple(each * handicaps for each in trial.distances))

    return list(map(searched, found))


def naming_rows(found: Trials) -> Iterator[str]:
    yield "| Leaves asked about | Species | Leaves | Outline alone | With appearance |"
    yield "|---|--:|--:|--:|--:|"
    studio = [trial for trial in found["studio"] if trial.is_known]
    for title, asked in {
        "`clef`, in five folds that hold out whole plants": found["plants"],
        "The same, with the flora of Europe": in_flora(found["plants"], "europe"),
        "Single leaflets cut from those plants": found["leaflets"],
        "`clef`, with all of it left out": found["clef"],
        "Porto and Swedish, with both left out": found["others"],
        "Leafsnap, with all of it left out": found["leafsnap"],
        "`clef`, of species known from Kew's silhouettes alone": found["kew"],
        "`studio`": studio,
        "The same, with the flora of North America": in_flora(studio, "north-america"),
    }.items():
        by_species = defaultdict(list)
        for trial in asked:
            by_species[trial.truth].append([trial.rank(False), trial.rank(True)])
        within = [np.mean(np.array(r)[..., None] < (1, 5), axis=0) for r in by_species.values()]
        cells = (f"{100 * first:.1f} / {100 * five:.1f}" for first, five in np.mean(within, axis=0))
        yield f"| {title} | {len(by_species)} | {len(asked):,} | {' | '.join(cells)} |"


def verdict_rows(found: Trials) -> Iterator[str]:
    kinds = {
        "plant": found["plants"],
        "source": [*found["clef"], *found["others"], *found["leafsnap"]],
        "species": found["species"],
    }
    calibrators = [Calibrator(kinds, appearance) for appearance in (False, True)]
    names = sorted({trial.truth for asked in found.values() for trial in asked})
    curves: dict[str, tuple[OddsCurve, ...]] = {}
    for fold in range(_CALIBRATION_FOLDS):
        held = names[fold::_CALIBRATION_FOLDS]
        curves |= dict.fromkeys(held, tuple(each.fit(held) for each in calibrators))

    def outcomes(key: str, appearance: bool) -> dict[str, list[bool]]:
        """For each leaf that a question applies to, its answer."""
        answers = defaultdict(list)
        for trial in found[key]:
            curve, distances = curves[trial.truth][appearance], trial.distances[appearance]
            verdict, genus = curve.judge(trial.species, distances)
            matched = verdict is Verdict.MATCH
            answers["called `match`"].append(matched)
            answers["called `unknown`"].append(verdict is Verdict.UNKNOWN)
            answers["`match` in the wrong genus"].append(
                matched and trial.in_wrong_genus(appearance)
            )
            if matched:
                answers["right, of those called `match`"].append(trial.rank(appearance) == 0)
            if genus:
                answers["right, of genera named alone"].append(genus == genus_of(trial.truth))
        return answers

    known = "called `match`", "right, of those called `match`", "right, of genera named alone"
    unknown = "`match` in the wrong genus", "called `unknown`"
    yield "| Leaves asked about | Share | Outline alone | With appearance |"
    yield "|---|---|--:|--:|"
    for title, key, questions in (
        ("`clef`'s held-out plants", "plants", (*known, unknown[1])),
        ("`clef`, with all of it left out", "clef", known[:2]),
        ("`studio`", "studio", known[:2]),
        ("Species left out in turn", "species", unknown),
        ("`tropical`", "tropical", unknown),
    ):
        both = outcomes(key, False), outcomes(key, True)
        for question in questions:
            shares = " | ".join(_share(each[question]) for each in both)
            yield f"| {title} | {question} | {shares} |"
    yield ""
    yield from (f"    {calibrator.fit()}" for calibrator in calibrators)


def _share(outcomes: Sequence[bool]) -> str:
    if not outcomes:
        return "none"
    low, high = wilson(share := float(np.mean(outcomes)), len(outcomes))
    return f"{100 * share:.1f} ({100 * low:.0f} to {100 * high:.0f})"


def report(data: Path) -> Iterator[str]:
    """It needs the appearance model. Describing the leaves is slow, but only the first time."""
    found = run(Sources(data))
    yield from naming_rows(found)
    yield ""
    yield from verdict_rows(found)
