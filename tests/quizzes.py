"""Small quizzes, with and without a collection behind them."""

from textwrap import wrap

import numpy as np

from leafgui.core.quiz.codes import _SECONDS, TOKENS, _checksum, _letters
from leafgui.core.quiz.contest import AnswerSheet, Question, Quiz, Rules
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
        Question(pictures[0], (0, 1, 2, 3, 4), n % 5, (n + (n in machine_misses)) % 5)
        for n in range(leaves)
    )
    references = tuple((picture, picture) for picture in pictures)
    return Quiz(
        identity, MARKUP, Rules(7, leaves=leaves, **rules), NAMES, references, questions,
        "Combined", 0.3, plants_recorded=False,
    )  # fmt: skip


def played(quiz, nickname="Sam", misses=(), token=1, seconds=300):
    answers = tuple((each.truth + (n in misses)) % 5 for n, each in enumerate(quiz.questions))
    return AnswerSheet(nickname, token, answers, seconds)


def write_code(quiz, sheet):
    """As the kit writes it; the test in Chromium holds the two together."""
    number = int.from_bytes(sheet.nickname.encode())
    for question, answer in zip(quiz.questions[::-1], sheet.answers[::-1], strict=True):
        number = number * len(question.options) + question.options.index(answer)
    number = (number * _SECONDS + min(round(sheet.seconds), _SECONDS - 1)) * TOKENS + sheet.token
    body = quiz.id + _letters(number)
    return "-".join(wrap(body + _checksum(body), 4))


def small_collection(folder, species, group_by=None):
    enrol(folder, [species], Recipe(), Task(), group_by)
    return folder
