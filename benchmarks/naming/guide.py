"""How well the built-in guide names leaves that it has not seen, and how far its verdicts hold.

The last lines give the constants for `core.recognition.verdict`. The rows on verdicts do not use
them: each species is judged by constants that were fitted on other species.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.naming.held_out import Sources, Trial, top_1_and_5, trials
from benchmarks.naming.verdicts import Calibrator, verdict_shares
from leafgui.core.recognition.ranker import FOREIGN_HANDICAP
from leafgui.storage.species.tables import look_up

LEAFSNAP = ("leafsnap-field", "leafsnap-lab", "leafsnap-large")

Trials = Mapping[str, Sequence[Trial]]


def run(sources: Sources) -> Trials:
    whole, plants = sources.ranker(lambda _: True), list(sources.plants_left_out())
    return {
        "plants": [trial for trial in plants if not trial.leaflet],
        "leaflets": [trial for trial in plants if trial.leaflet],
        "clef": list(sources.source_left_out("clef")),
        "others": list(sources.source_left_out("porto", "swedish")),
        "leafsnap": list(sources.source_left_out(*LEAFSNAP)),
        "kew": list(sources.known_only_from("kew")),
        "small": list(sources.known_only_from(*LEAFSNAP[:2])),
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
        "`clef`, of species known from Leafsnap's small photos alone": found["small"],
        "`studio`": studio,
        "The same, with the flora of North America": in_flora(studio, "north-america"),
    }.items():
        cells = " | ".join(top_1_and_5(asked, appearance) for appearance in (False, True))
        yield f"| {title} | {len({trial.truth for trial in asked})} | {len(asked):,} | {cells} |"


def verdict_rows(found: Trials) -> Iterator[str]:
    kinds = {
        "plant": found["plants"],
        "source": [*found["clef"], *found["others"], *found["leafsnap"]],
        "species": found["species"],
    }
    calibrators = [Calibrator(kinds, appearance) for appearance in (False, True)]
    names = sorted({trial.truth for asked in found.values() for trial in asked})
    curves = [calibrator.fitted_on_others(names) for calibrator in calibrators]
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
        both = [verdict_shares(found[key], curves[seen], seen) for seen in (False, True)]
        for question in questions:
            shares = " | ".join(each.get(question, "none") for each in both)
            yield f"| {title} | {question} | {shares} |"
    yield ""
    yield from (f"    {calibrator.fit()}" for calibrator in calibrators)


def report(data: Path) -> Iterator[str]:
    """It needs the appearance model. Describing the leaves is slow, but only the first time."""
    found = run(Sources(data))
    yield from naming_rows(found)
    yield ""
    yield from verdict_rows(found)
