"""The code that carries a pupil's sheet to the teacher. `player/code.js` writes it.

It is the quiz's id, a 0, one number, and a checksum. From its lowest digit up, the number holds:

- the token, in base `TOKENS`;
- for each leaf, in the quiz's own order:
  - the answer's place among the options, or their count for a skip, in base options + 1;
  - the time, as round(log(seconds / 0.25) / log(1.08)) kept within 0 to 99, in base 100;
  - if the quiz asks for it, the confidence or else 0, in base 4;
- the nickname in UTF-8, with a line feed and the group after it if there is one.

A code from version 0.1 has no 0 after the id. Its number holds the token, the whole time in
seconds, each answer's place, and the nickname.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from hashlib import sha256

from leafgui import LeafguiError
from leafgui.core.quiz.contest import (
    CONFIDENCES,
    AnswerSheet,
    PlayerPick,
    Quiz,
    tidy_line,
    tidy_nickname,
)

ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
TOKENS = len(ALPHABET) ** 3
_SECONDS = len(ALPHABET) ** 3
_TIME_STEPS, _LEAST_SECONDS, _TIME_RATIO = 100, 0.25, 1.08
_GROUP = 4
_PRIME = 707_279  # The greatest that fits a group. It shows any one wrong or swapped letter.
_LOOK_ALIKES = str.maketrans("OILZSBU", "011258V")
_WORD = re.compile(r"[^\W_]+")
_LIKE_A_CODE = re.compile(
    r"\b(?:[^\W_]{1,9}(?:-\s*[^\W_]+)+-?"  # With its hyphens,
    r"|[^\W_]{3,5}(?: +[^\W_]{3,5}\b(?!-)){3,}(?: [^\W_]{1,2}\b)?"  # with spaces for them,
    r"|[^\W_]{16,})"  # or with neither.
)
_MIXED = re.compile(r"\d[^\W\d_]|[^\W\d_]\d")
_LONGEST_CODE = 1200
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
    if not _is_sound(quiz, text):
        raise LeafguiError("this code is mistyped or incomplete. Check it letter by letter.")
    code = _plain(text)
    if (theirs := code[:_GROUP]) != quiz.id:
        raise LeafguiError(f"this code is from another quiz ({theirs}, not {quiz.id}).")
    sheet = _sheet_in(quiz, code)
    return replace(sheet, nickname=tidy_nickname(sheet.nickname), group=tidy_line(sheet.group))


def read_codes(quiz: Quiz, text: str, known: Sequence[AnswerSheet] = ()) -> CodeReading:
    sheets: list[AnswerSheet] = []
    codes, problems = _codes_in(quiz, text), []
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
    mistyped = tuple(code for code in codes if not _is_sound(quiz, code))
    return CodeReading(tuple(sheets), tuple(problems), mistyped)


class _Digits:
    """A number that is taken apart from its lowest digit up."""

    def __init__(self, letters: str) -> None:
        self._rest = 0
        for letter in letters:
            self._rest = self._rest * len(ALPHABET) + ALPHABET.index(letter)

    def take(self, base: int) -> int:
        self._rest, digit = divmod(self._rest, base)
        return digit

    def text(self) -> str:
        return self._rest.to_bytes((self._rest.bit_length() + 7) // 8).decode()


def _sheet_in(quiz: Quiz, code: str) -> AnswerSheet:
    """With its names as they are spelt, untidied."""
    number = _Digits(code[_GROUP:-_GROUP])
    token = number.take(TOKENS)
    if code[_GROUP] != "0":
        return _first_format(quiz, token, number)
    picks = []
    for leaf, question in enumerate(quiz.questions):
        species = (*question.options, None)[number.take(len(question.options) + 1)]
        seconds = round(_LEAST_SECONDS * _TIME_RATIO ** number.take(_TIME_STEPS), 2)
        confidence = number.take(len(CONFIDENCES) + 1) if quiz.rules.ask_confidence else 0
        picks.append(PlayerPick(leaf, species, seconds, confidence or None))
    nickname, _, group = number.text().partition("\n")
    return AnswerSheet(nickname, token, tuple(picks[leaf] for leaf in quiz.order(token)), group)


def _first_format(quiz: Quiz, token: int, number: _Digits) -> AnswerSheet:
    seconds = number.take(_SECONDS)
    picks = tuple(
        PlayerPick(leaf, question.options[number.take(len(question.options))])
        for leaf, question in enumerate(quiz.questions)
    )
    return AnswerSheet(number.text(), token, picks, pooled_seconds=seconds)


def _codes_in(quiz: Quiz, text: str) -> list[str]:
    """The sound codes and what was meant for one, in order, without the words around them."""
    found, done = [], 0
    for word in _WORD.finditer(text):
        could_start = word.start() >= done and _plain(word[0])[:_GROUP] == quiz.id
        if could_start and (code := _sound_code_at(quiz, text, word.start())):
            found += [*_strays(quiz, text[done : word.start()]), code]
            done = word.start() + len(code)
    found += _strays(quiz, text[done:])
    return found or text.strip().splitlines()[:1]


def _sound_code_at(quiz: Quiz, text: str, start: int) -> str | None:
    """Whatever spaces and line breaks are in it, a code ends where its checksum fits."""
    stretch = text[start : start + 2 * _LONGEST_CODE]
    letters, rest = "", 1
    for word in _WORD.finditer(stretch):
        for letter in _plain(word[0]):
            if letter not in ALPHABET:
                return None
            letters += letter
            if len(letters) > _GROUP:
                rest = _folded(rest, letters[-_GROUP - 1])
        goes_on = stretch[word.end() : word.end() + 1] == "-"
        if not goes_on and letters[-_GROUP:] == _group(rest) and _is_sound(quiz, letters):
            return stretch[: word.end()]
        if letters.count(letters[:_GROUP]) > 2 and len(letters) > 2 * _GROUP:
            break  # The id keeps coming back, so these are other codes.
    return None


def _strays(quiz: Quiz, text: str) -> Iterator[str]:
    """Mistyped codes, and those of other quizzes. Ordinary words do not mix letters and digits."""
    done = 0
    for like in _LIKE_A_CODE.finditer(text):
        letters = _plain(like[0])
        as_written = sum(letter in ALPHABET for letter in like[0]) >= 3 * _GROUP or "-" in like[0]
        enough = 1 if as_written else 3
        mixed = len(letters) >= 4 * _GROUP and len(_MIXED.findall(like[0])) >= enough
        ours = letters.startswith(quiz.id)
        if like.start() >= done and (mixed or (ours and "-" in like[0])):
            code = _sound_code_at(quiz, text, like.start()) or like[0]
            done = like.start() + len(code)
            yield code


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
    return "".join(filter(str.isalnum, letters))


def _is_sound(quiz: Quiz, text: str) -> bool:
    code = _plain(text)
    well_formed = len(code) > 2 * _GROUP and set(code) <= set(ALPHABET)
    if not well_formed or _checksum(code[:-_GROUP]) != code[-_GROUP:]:
        return False
    return not code.startswith(quiz.id) or _spells_a_name(quiz, code)


def _spells_a_name(quiz: Quiz, code: str) -> bool:
    """The checksum passes about one code in 90 that has lost its last letter, or gained one.

    That shifts the whole number, so that the nickname starts with a control character.
    """
    try:
        sheet = _sheet_in(quiz, code)
    except UnicodeDecodeError:
        return False
    return sheet.nickname[:1] >= " " or not (sheet.nickname or sheet.group)


def _checksum(body: str) -> str:
    return _group(reduce(_folded, body, 1))


def _folded(rest: int, letter: str) -> int:
    return (rest * len(ALPHABET) + ALPHABET.index(letter)) % _PRIME


def _group(number: int) -> str:
    return _letters(number).rjust(_GROUP, "0")


def _letters(number: int) -> str:
    letters = ""
    while number:
        number, digit = divmod(number, len(ALPHABET))
        letters = ALPHABET[digit] + letters
    return letters


def _shortened(text: str) -> str:
    shown = "".join(filter(str.isprintable, text[:_QUOTED]))
    return shown + "…" * (len(text) > _QUOTED)
