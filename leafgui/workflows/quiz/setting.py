"""Setting a quiz, and letting the machine take it."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2

from leafgui import LeafguiError
from leafgui.core.analysis import analyse
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.picture import Picture
from leafgui.core.pressed import Pressed
from leafgui.core.quiz.card import SIDE_PX, card
from leafgui.core.quiz.codes import quiz_id
from leafgui.core.quiz.contest import MOST_SEED, Question, Quiz, Rules
from leafgui.core.quiz.deal import deal
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.references import References
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.collection import Collection
from leafgui.workflows.identify.describer import Described, Describer
from leafgui.workflows.parallel import in_order

_DRAWN_OF_EACH_KIND = 4
_JPEG_QUALITY = 80


@dataclass(frozen=True)
class _Candidate:
    species: str
    group: str
    load: Callable[[], Pressed]


@dataclass(frozen=True)
class _Seen:
    """One card, as the player and as the machine get it."""

    picture: bytes
    described: Described
    seconds: float


def new_seed() -> int:
    """Not one that a pupil with the same collection could guess."""
    return secrets.randbelow(MOST_SEED + 1)


def practice_rules() -> Rules:
    return Rules(new_seed(), leaves=10, four_options=True, feedback_now=True)


def set_quiz(folder: Path, rules: Rules, task: Task) -> Quiz:
    collection = Collection(folder)
    specimens = collection.specimens()
    entries = [_Candidate(s.species, s.group, partial(collection.pressed, s)) for s in specimens]
    quiz = _set(folder.resolve().name, entries, rules, task)
    recorded = all(each.plant for each in specimens if each.species in quiz.species)
    return replace(quiz, plants_recorded=recorded, credit=collection.credit)


def set_practice(rules: Rules, task: Task) -> Quiz:
    """A round on drawn leaves, which needs no collection."""

    def draw(kind: str, number: int) -> Pressed:
        rgb = leaf_picture(kind, rules.seed + number, 0.7 * SIDE_PX)
        return analyse(Picture(rgb), Recipe()).leaves[0].pressed

    entries = [
        _Candidate(kind, f"{kind} {number}", partial(draw, kind, number))
        for kind in KINDS
        for number in range(_DRAWN_OF_EACH_KIND)
    ]
    return replace(_set("Practice on drawn leaves", entries, rules, task), drawn=True)


def shortfalls(quiz: Quiz) -> list[str]:
    """Where the collection could not give what the rules asked for."""
    notes = []
    if len(quiz.questions) < quiz.rules.leaves:
        notes.append(f"The references leave only {len(quiz.questions)} leaves to ask.")
    if dropped := sorted(set(quiz.rules.species) - set(quiz.species)):
        notes.append(f"Left out, for want of a second plant or picture: {', '.join(dropped)}.")
    return notes


def _set(title: str, entries: Sequence[_Candidate], rules: Rules, task: Task) -> Quiz:
    descriptor = DESCRIPTORS[rules.descriptor]
    if descriptor.needs_colour and not rules.in_colour:
        raise LeafguiError(
            f"{descriptor.title} needs colour. Choose another descriptor for outlines."
        )
    describer = Describer.of([descriptor], rules.in_colour)
    dealt = deal([each.species for each in entries], [each.group for each in entries], rules)
    known = [leaf for several in dealt.references for leaf in several]
    used = known + [asked.leaf for asked in dealt.asked]
    cards = in_order(lambda leaf: _see(entries[leaf].load(), rules, describer), used)
    seen = dict(zip(used, task.track("Cutting out leaves", cards, len(used)), strict=True))

    queries = {leaf: each.described[descriptor.key] for leaf, each in seen.items()}
    taught = References.of([entries[n].species for n in known], [queries[n] for n in known])
    ranker = fit_ranker(descriptor, taught)
    questions, used_appearance, started = [], False, time.perf_counter()
    for asked in task.track("The machine answers", dealt.asked, len(dealt.asked)):
        among = {dealt.species[option] for option in asked.options}
        answer = ranker.answer(queries[asked.leaf], among=among, top=1)
        guess = dealt.species.index(answer.matches[0].species)
        questions.append(Question(seen[asked.leaf].picture, asked.options, asked.truth, guess))
        used_appearance |= answer.used_appearance
    seconds = time.perf_counter() - started + sum(seen[each.leaf].seconds for each in dealt.asked)

    public = repr((dealt.species, [(each.picture, each.options) for each in questions]))
    return Quiz(
        id=quiz_id(public.encode()),
        title=title,
        rules=rules,
        species=dealt.species,
        references=tuple(tuple(seen[n].picture for n in several) for several in dealt.references),
        questions=tuple(questions),
        machine=descriptor.title + (" with appearance" if used_appearance else ""),
        machine_seconds=seconds,
        plants_recorded=True,
    )


def _see(leaf: Pressed, rules: Rules, describer: Describer) -> _Seen:
    shown = card(leaf, rules.in_colour)
    settings = [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
    _, jpeg = cv2.imencode(".jpg", shown.rgb[..., ::-1], settings)
    started = time.perf_counter()
    described = describer.describe(shown.cutout)
    return _Seen(jpeg.tobytes(), described, time.perf_counter() - started)
