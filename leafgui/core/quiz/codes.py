"""The code that carries a pupil's sheet to the teacher. `quiz-kit/code.js` writes it.

It is the quiz's id, then one number that holds the token, the time, the answers and the
nickname, then a checksum.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256

from leafgui import LeafguiError
from leafgui.core.quiz.contest import AnswerSheet, Quiz, tidy_nickname

ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
TOKENS = len(ALPHABET) ** 3
_SECONDS = len(ALPHABET) ** 3
_GROUP = 4
_PRIME = 707_279  # The greatest that fits a group. It shows any one wrong or swapped letter.
_LOOK_ALIKES = str.maketrans("OILZSBU", "011258V")
_HYPHENATED = re.compile(r"\b[^\W_]{4}(?:-[^\W_]{1,4}){3,}\b")
_MOST_WRAPPED_LINES = 4
_QUOTED = 24


@dataclass(frozen=True)
class CodeReading:
    """The new sheets in a text, why any other code gave none, and those that can be corrected."""

    sheets: tuple[AnswerSheet, ...]
    problems: tuple[str, ...]
    mistyped: tuple[str, ...]


def quiz_id(public: bytes) -> str:
    """Made only from what pupils see, so it tells them nothing."""
    return _letters(int.from_bytes(sha256(public).digest()))[-_GROUP:]


def read_code(quiz: Quiz, text: str) -> AnswerSheet:
    if not _is_sound(text):
        raise LeafguiError("this code is mistyped or incomplete. Check it letter by letter.")
    code = _plain(text)
    if (theirs := code[:_GROUP]) != quiz.id:
        raise LeafguiError(f"this code is from another quiz ({theirs}, not {quiz.id}).")
    number = 0
    for letter in code[_GROUP:-_GROUP]:
        number = number * len(ALPHABET) + ALPHABET.index(letter)
    number, token = divmod(number, TOKENS)
    number, seconds = divmod(number, _SECONDS)
    answers = []
    for question in quiz.questions:
        number, place = divmod(number, len(question.options))
        answers.append(question.options[place])
    nickname = number.to_bytes((number.bit_length() + 7) // 8).decode(errors="replace")
    return AnswerSheet(tidy_nickname(nickname), token, tuple(answers), seconds)


def read_codes(quiz: Quiz, text: str, known: Sequence[AnswerSheet] = ()) -> CodeReading:
    sheets: list[AnswerSheet] = []
    codes, problems = list(_codes_in(text)), []
    for code in codes:
        try:
            sheet = read_code(quiz, code)
        except LeafguiError as error:
            problems.append(f"{_shortened(code)}: {error}")
            continue
        if sheet in known or sheet in sheets:
            problems.append(f"{sheet.nickname}’s code is repeated, and counts once.")
        else:
            sheets.append(sheet)
    mistyped = tuple(code for code in codes if not _is_sound(code))
    return CodeReading(tuple(sheets), tuple(problems), mistyped)


def _codes_in(text: str) -> Iterator[str]:
    """A code may have a line to itself, wrap over several, or stand among a message's words."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    start = 0
    while start < len(lines):
        spans = range(start + 1, start + 1 + _MOST_WRAPPED_LINES)
        if end := next((end for end in spans if _is_sound("".join(lines[start:end]))), None):
            yield "".join(lines[start:end])
        else:
            yield from _HYPHENATED.findall(lines[start]) or [lines[start]]
        start = end or start + 1


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
    return "".join(filter(str.isalnum, letters))


def _is_sound(text: str) -> bool:
    code = _plain(text)
    well_formed = len(code) > 2 * _GROUP and set(code) <= set(ALPHABET)
    return well_formed and _checksum(code[:-_GROUP]) == code[-_GROUP:]


def _checksum(body: str) -> str:
    rest = 1
    for letter in body:
        rest = (rest * len(ALPHABET) + ALPHABET.index(letter)) % _PRIME
    return _letters(rest).rjust(_GROUP, "0")


def _letters(number: int) -> str:
    letters = ""
    while number:
        number, digit = divmod(number, len(ALPHABET))
        letters = ALPHABET[digit] + letters
    return letters


def _shortened(text: str) -> str:
    shown = "".join(filter(str.isprintable, text[:_QUOTED]))
    return shown + "…" * (len(text) > _QUOTED)
