"""`leafgui vocabulary`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import click

from leafgui.cli import descriptor_options, options
from leafgui.cli.console import Console
from leafgui.core.keywords.features import FEATURES, REGION_COMBINED
from leafgui.core.keywords.regions import FINDERS, OBJECTS
from leafgui.core.keywords.training import (
    ONLY_THESE_KINDS,
    TrainingRegion,
    TrainingSet,
    WordScore,
    aside_note,
    mean_f1,
    set_aside,
)
from leafgui.core.keywords.vocabulary import WITH_APPEARANCE, Words
from leafgui.storage.guard import check_outputs
from leafgui.storage.vocabulary import SUFFIX, write_vocabulary
from leafgui.workflows.annotate.vocabulary import InputReader, largest_regions, teach

_source = click.argument("source", type=options.PATH)
_descriptors = click.option(
    "--descriptor",
    "keys",
    type=click.Choice(list(FEATURES), case_sensitive=False),
    multiple=True,
    help="Default: combined to train, and all to evaluate.",
)
_method = click.option(
    "--method", type=click.Choice(FINDERS), default=OBJECTS, help="How objects are found."
)


@click.group()
def vocabulary() -> None:
    """Train and score keywords on a folder or zip with a subfolder for each keyword."""


@vocabulary.command()
@_source
@click.option("--out", type=options.PATH, help=f"Default: the source's name with {SUFFIX}.")
@click.option("--title", help="Default: the name of the file.")
@click.option("--credit", default="", help="Whose pictures it learned from.")
@_descriptors
@descriptor_options.tune
@descriptor_options.appearance
@_method
@options.group_by
@options.as_json
def train(
    source: Path,
    out: Path | None,
    title: str | None,
    credit: str,
    keys: Sequence[str],
    tune: Sequence[str],
    appearance: bool,
    method: str,
    group_by: re.Pattern[str] | None,
    as_json: bool,
) -> None:
    """Train a vocabulary, save it, and score it on held-out pictures."""
    reader = _reader(keys or [REGION_COMBINED.key], tune, appearance)
    out = out or Path(source.resolve().stem + SUFFIX)
    check_outputs([out], [source], suffix=SUFFIX)
    with Console() as console:
        training_set, missed = _read(source, reader, method, group_by, console)
        trained = teach(training_set, reader, title or out.stem, method, console.task)
        write_vocabulary(out, replace(trained, credit=credit))
        console.note(f"Saved {out}.")
        console.note(ONLY_THESE_KINDS)
        _score(training_set, missed, reader, as_json, console)


@vocabulary.command()
@_source
@_descriptors
@descriptor_options.tune
@descriptor_options.appearance
@_method
@options.group_by
@options.as_json
def evaluate(
    source: Path,
    keys: Sequence[str],
    tune: Sequence[str],
    appearance: bool,
    method: str,
    group_by: re.Pattern[str] | None,
    as_json: bool,
) -> None:
    """Score descriptors in five folds that hold out whole pictures or groups."""
    reader = _reader(keys or list(FEATURES), tune, appearance)
    with Console() as console:
        training_set, missed = _read(source, reader, method, group_by, console)
        _score(training_set, missed, reader, as_json, console)


def _reader(keys: Sequence[str], tune: Sequence[str], appearance: bool) -> InputReader:
    descriptors = [FEATURES[key] for key in dict.fromkeys(keys)]
    return InputReader.of(descriptor_options.tuned(descriptors, tune), appearance)


def _read(
    source: Path,
    reader: InputReader,
    method: str,
    group_by: re.Pattern[str] | None,
    console: Console,
) -> tuple[TrainingSet, list[Words]]:
    """The regions, and the words of the pictures that gave none."""
    apart = not reader.describer.uses_model
    samples = largest_regions(source, reader.inputs, method, console.task, group_by, apart=apart)
    console.problems(sample.error for sample in samples)
    if aside := set_aside([((each.species,), each.group) for each in samples if each.value]):
        console.note(aside_note(aside))
        samples = [each for each in samples if each.species not in aside]
    missed: list[Words] = [(sample.species,) for sample in samples if not sample.value]
    if missed:
        console.note(f"No region in {len(missed)} of {len(samples)} pictures; they count as wrong.")
    regions = [
        TrainingRegion((each.species,), each.group, each.value) for each in samples if each.value
    ]
    return TrainingSet(regions), missed


def _score(
    training_set: TrainingSet,
    missed: Sequence[Words],
    reader: InputReader,
    as_json: bool,
    console: Console,
) -> None:
    for descriptor in reader.descriptors:
        key = reader.best_key(descriptor)
        scores = training_set.scores(key, console.task, missed)
        if as_json:
            console.json(
                {
                    "descriptor": descriptor.key,
                    "appearance": key == WITH_APPEARANCE,
                    "f1": mean_f1(scores),
                    "per_keyword": {word: asdict(score) for word, score in scores.items()},
                }
            )
        else:
            console.say(_table(key, scores))


def _table(key: str, scores: Mapping[str, WordScore]) -> str:
    rows = (
        f"  {word:<20} precision {s.precision:6.1%}   recall {s.recall:6.1%}   F1 {s.f1:6.1%}"
        for word, s in scores.items()
    )
    return "\n".join([f"{key}: mean F1 {mean_f1(scores):.1%}", *rows])
