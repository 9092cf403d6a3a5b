"""Small quizzes, with and without a collection behind them."""

from math import log
from textwrap import wrap

import numpy as np

from leafgui.core.quiz.codes import _SECONDS, TOKENS, _checksum, _letters
from leafgui.core.quiz.contest import (
    AnswerSheet,
    Machine,
    MachineGuess,
    PlayerPick,
    Question,
    Quiz,
    Rules,
)
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import encode_jpeg
from leafgui.workflows.collection.enrol import enrol

MARKUP = '</script><b>$x^$ & "é"'
NAMES = ("Acer campestre", "Ilex aquifolium", "Quercus robur", "=1+1", MARKUP)


def made_up(leaves=30, identity="A1C2", machine_misses=(), **rules):
    """Leaf n is species n % 5, and the machine knows all but `machine_misses`."""
    pictures = [encode_jpeg(np.full((16, 16, 3), 40 * n, np.uint8)) for n in range(len(NAMES))]
    questions = tuple(
        Question(
            pictures[0], (0, 1, 2, 3, 4), n % 5, (MachineGuess((n + (n in machine_misses)) % 5),)
        )
        for n in range(leaves)
    )
    references = tuple((picture, picture) for picture in pictures)
    return Quiz(
        identity, MARKUP, Rules(7, leaves=leaves, **{"shuffled": False} | rules), NAMES,
        references, questions, (Machine("Combined", 0.3),), plants_recorded=False,
    )  # fmt: skip


def played(quiz, nickname="Sam", misses=(), token=1, seconds=10.05, group=""):
    """`seconds` is for each leaf, and by default a time that a code holds exactly."""
    picks = (
        PlayerPick(n, (quiz.questions[n].truth + (n in misses)) % 5, seconds)
        for n in quiz.order(token)
    )
    return AnswerSheet(nickname, token, tuple(picks), group)


def write_code(quiz, sheet):
    """As the kit writes it; the test in Chromium holds the two together."""
    number = int.from_bytes("\n".join(filter(None, [sheet.nickname, sheet.group])).encode())
    for leaf, question in reversed(list(enumerate(quiz.questions))):
        pick, options = sheet.pick_for(leaf), (*question.options, None)
        if quiz.rules.ask_confidence:
            number = number * 4 + (pick.confidence or 0)
        number = number * 100 + min(round(log(max(pick.seconds / 0.25, 1)) / log(1.08)), 99)
        number = number * len(options) + options.index(pick.species)
    return _sealed(quiz.id + "0" + _letters(number * TOKENS + sheet.token))


def write_released_code(quiz, sheet):
    number = int.from_bytes(sheet.nickname.encode())
    for question, answer in zip(quiz.questions[::-1], sheet.answers[::-1], strict=True):
        number = number * len(question.options) + question.options.index(answer)
    number = (number * _SECONDS + min(round(sheet.seconds), _SECONDS - 1)) * TOKENS + sheet.token
    return _sealed(quiz.id + _letters(number))


def _sealed(body):
    return "-".join(wrap(body + _checksum(body), 4))


def small_collection(folder, species, group_by=None):
    enrol(folder, [species], Recipe(), Task(), group_by)
    return folder
