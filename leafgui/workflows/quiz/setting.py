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
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.picture import Picture
from leafgui.core.pressed import Pressed
from leafgui.core.quiz.card import SIDE_PX, card
from leafgui.core.quiz.codes import quiz_id
from leafgui.core.quiz.contest import MOST_SEED, Machine, Question, Quiz, Rules
from leafgui.core.quiz.deal import deal
from leafgui.core.quiz.machine import take_quiz
from leafgui.core.quiz.strengths import STRENGTHS, Strength
from leafgui.core.recognition.references import Query
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.collection import Collection
from leafgui.workflows.identify.describer import Describer, ready
from leafgui.workflows.parallel import in_order

_DRAWN_OF_EACH_KIND = 3
_JPEG_QUALITY = 80


@dataclass(frozen=True)
class QuizLeaf:
    """A named leaf to deal. Those of one `group`, a plant or a page, stay on one side."""

    species: str
    group: str
    load: Callable[[], Pressed]


@dataclass(frozen=True)
class _Seen:
    """One card, as the player and as each machine get it, with the time that took them."""

    picture: bytes
    queries: list[Query]
    seconds: list[float]


def new_seed() -> int:
    """Not one that a pupil with the same collection could guess."""
    return secrets.randbelow(MOST_SEED + 1)


def practice_rules() -> Rules:
    """Open choice, since among four drawn leaves even the weakest machine seldom slips."""
    return Rules(new_seed(), leaves=10, feedback_now=True)


def set_quiz(folder: Path, rules: Rules, task: Task) -> Quiz:
    collection = Collection(folder)
    specimens = collection.specimens()
    entries = [QuizLeaf(s.species, s.group, partial(collection.pressed, s)) for s in specimens]
    quiz = set_from(folder.resolve().name, entries, rules, task)
    recorded = all(each.plant for each in specimens if each.species in quiz.species)
    return replace(quiz, plants_recorded=recorded, credit=collection.credit)


def set_practice(rules: Rules, task: Task) -> Quiz:
    """A round on drawn leaves, which needs no collection."""

    def draw(kind: str, number: int) -> Pressed:
        rgb = leaf_picture(kind, rules.seed + number, 0.7 * SIDE_PX)
        return analyse(Picture(rgb), Recipe()).leaves[0].pressed

    entries = [
        QuizLeaf(kind, f"{kind} {number}", partial(draw, kind, number))
        for kind in KINDS
        for number in range(_DRAWN_OF_EACH_KIND)
    ]
    return replace(set_from("Practice on drawn leaves", entries, rules, task), drawn=True)


def shortfalls(quiz: Quiz) -> list[str]:
    """Where the collection could not give what the rules asked for."""
    notes = []
    if len(quiz.questions) < quiz.rules.leaves:
        notes.append(f"The references leave only {len(quiz.questions)} leaves to ask.")
    if dropped := sorted(set(quiz.rules.species) - set(quiz.species)):
        notes.append(f"Left out, for want of a second plant or picture: {', '.join(dropped)}.")
    return notes


def set_from(title: str, entries: Sequence[QuizLeaf], rules: Rules, task: Task) -> Quiz:
    strengths = [STRENGTHS[key] for key in dict.fromkeys(rules.machines)]
    describers = [_describer(strength, rules.in_colour) for strength in strengths]
    dealt = deal([each.species for each in entries], [each.group for each in entries], rules)
    known = [leaf for several in dealt.references for leaf in several]
    used = known + [asked.leaf for asked in dealt.asked]
    cards = in_order(lambda leaf: _see(entries[leaf].load(), rules, describers), used)
    seen = dict(zip(used, task.track("Cutting out leaves", cards, len(used)), strict=True))

    machines, guesses = [], []
    for n, strength in enumerate(task.track("The machine answers", strengths, len(strengths))):
        started = time.perf_counter()
        queries = {leaf: each.queries[n] for leaf, each in seen.items()}
        its_guesses, used_appearance = take_quiz(strength.descriptor, dealt, queries)
        looking = sum(seen[asked.leaf].seconds[n] for asked in dealt.asked)
        joined = used_appearance and strength.descriptor.joined_by
        name = strength.descriptor.title + (" with appearance" if joined else "")
        machines.append(Machine(name, time.perf_counter() - started + looking))
        guesses.append(its_guesses)
    questions = [
        Question(seen[asked.leaf].picture, asked.options, asked.truth, said)
        for asked, said in zip(dealt.asked, zip(*guesses, strict=True), strict=True)
    ]

    public = repr((dealt.species, [(each.picture, each.options) for each in questions]))
    return Quiz(
        id=quiz_id(public.encode()),
        title=title,
        rules=rules,
        species=dealt.species,
        references=tuple(tuple(seen[n].picture for n in several) for several in dealt.references),
        questions=tuple(questions),
        machines=tuple(machines),
        plants_recorded=True,
    )


def _describer(strength: Strength, in_colour: bool) -> Describer:
    descriptor = strength.descriptor
    if strength.needs_colour and not in_colour:
        raise LeafguiError(f"{strength.title} needs colour. Choose another machine for outlines.")
    if strength.appearance and descriptor.joined_by:
        return Describer([descriptor], {descriptor.key: ready(descriptor.joined_by)})
    return Describer.of([descriptor], in_colour and strength.appearance is None)


def _see(leaf: Pressed, rules: Rules, describers: Sequence[Describer]) -> _Seen:
    shown = card(leaf, rules.in_colour)
    settings = [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
    _, jpeg = cv2.imencode(".jpg", shown.rgb[..., ::-1], settings)
    queries, seconds = list[Query](), []
    for describer in describers:
        started = time.perf_counter()
        queries += describer.describe(shown.cutout).values()
        seconds.append(time.perf_counter() - started)
    return _Seen(jpeg.tobytes(), queries, seconds)
