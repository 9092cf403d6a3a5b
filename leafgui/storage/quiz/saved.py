"""Answer keys, and the quizzes that the window keeps with their players' sheets."""

import json
import shutil
from collections.abc import Collection, Sequence
from dataclasses import asdict, astuple, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from leafgui import LeafguiError
from leafgui.core.quiz.contest import (
    AnswerSheet,
    Machine,
    MachineGuess,
    PlayerPick,
    Question,
    Quiz,
    Rules,
)
from leafgui.storage.archive import ArchiveFormat
from leafgui.storage.files import user_folder, write_bytes
from leafgui.storage.versions import refuse_newer

KEY_SUFFIX = ".leafquiz"
_KEY = ArchiveFormat("quiz answer key", version=2, compress=False)
_SHEETS_VERSION = 2
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_MOST_CODE_FILE_BYTES = 1_000_000


def write_key(path: Path, quiz: Quiz) -> None:
    pictures = [question.picture for question in quiz.questions]
    pictures += [picture for several in quiz.references for picture in several]
    header = vars(quiz) | {
        "rules": asdict(quiz.rules),
        "references": [len(several) for several in quiz.references],
        "questions": [astuple(each)[1:] for each in quiz.questions],
        "machines": [asdict(each) for each in quiz.machines],
    }
    arrays = {
        "pictures": np.frombuffer(b"".join(pictures), np.uint8),
        "ends": np.cumsum([len(picture) for picture in pictures]),
    }
    _KEY.write(path, {"quiz": header}, arrays)


def read_key(path: Path) -> Quiz:
    header, arrays = _KEY.read(path)
    try:
        fields = header["quiz"] if header["version"] > 1 else _upgraded(header["quiz"])
        pictures = (part.tobytes() for part in np.split(arrays["pictures"], arrays["ends"][:-1]))
        fields["questions"] = tuple(
            Question(
                next(pictures), tuple(options), truth, tuple(MachineGuess(*g) for g in guesses)
            )
            for options, truth, guesses in fields["questions"]
        )
        fields["references"] = tuple(
            tuple([next(pictures) for _ in range(count)]) for count in fields["references"]
        )
        fields["machines"] = tuple(Machine(**each) for each in fields["machines"])
        rules = fields["rules"]
        fields["rules"] = Rules(
            **rules | {key: tuple(rules[key]) for key in ("species", "machines")}
        )
        return Quiz(**fields | {"species": tuple(fields["species"])})
    except (KeyError, TypeError, ValueError, RuntimeError, StopIteration) as error:
        raise LeafguiError(f"The answer key {path} is damaged.") from error


def _upgraded(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had one machine, which gave no reasons, and one order for all players."""
    rules = fields["rules"]
    rules |= {"machines": [rules.pop("descriptor")], "shuffled": False}
    machine = {"name": fields.pop("machine"), "seconds": fields.pop("machine_seconds")}
    questions = [[options, truth, [[guess]]] for options, truth, guess in fields["questions"]]
    return fields | {"machines": [machine], "questions": questions}


def sheet_from(record: dict[str, Any]) -> AnswerSheet:
    """The reverse of `asdict`. Version 1 had answers in the quiz's order, and one time for all."""
    if "answers" in record:
        picks = tuple(PlayerPick(leaf, species) for leaf, species in enumerate(record["answers"]))
        return AnswerSheet(record["nickname"], record["token"], picks, "", record["seconds"])
    fields: dict[str, Any] = record | {
        "picks": tuple(PlayerPick(**each) for each in record["picks"])
    }
    return AnswerSheet(**fields)


def read_code_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_CODE_FILE_BYTES + 1)
    except OSError as error:
        raise LeafguiError(f"Cannot read {path}: {error.strerror}.") from error
    # Notepad's "Unicode" is UTF-16.
    text = data.decode("utf-16" if data[:2] == b"\xff\xfe" else "utf-8-sig", "replace")
    if len(data) > _MOST_CODE_FILE_BYTES or "\0" in text or text.startswith("<!doctype"):
        raise LeafguiError(f"{path} is not a text file of codes.")
    return text


@dataclass(frozen=True)
class SavedQuiz:
    """A quiz's folder. Its key never changes; its sheets are rewritten at every answer."""

    folder: Path

    @classmethod
    def create(cls, quiz: Quiz) -> "SavedQuiz":
        saved = cls(user_folder() / "quizzes" / f"{datetime.now():{_STAMP}} {quiz.id}")
        write_key(saved.key, quiz)
        saved._write(quiz, ())
        return saved

    @classmethod
    def all(cls) -> list["SavedQuiz"]:
        """The newest first."""
        found = user_folder().glob("quizzes/*/sheets.json")
        return [cls(path.parent) for path in sorted(found, reverse=True)]

    @property
    def key(self) -> Path:
        return self.folder / f"key{KEY_SUFFIX}"

    @property
    def day(self) -> str:
        return self.folder.name.partition(" ")[0]

    def write_sheets(
        self, quiz: Quiz, sheets: Sequence[AnswerSheet], outdated: Collection[AnswerSheet] = ()
    ) -> list[AnswerSheet]:
        """Save `sheets` in place of the `outdated` ones. Any others are kept, and returned.

        Those are another Leafgui's, such as a terminal's that has hosted a game of this quiz.
        """
        with FileLock(self.folder / "sheets.lock"):
            known = {*sheets, *outdated}
            stored = self.read_summary().sheets if (self.folder / "sheets.json").exists() else ()
            others = [sheet for sheet in stored if sheet not in known]
            self._write(quiz, [*others, *sheets])
        return others

    def _write(self, quiz: Quiz, sheets: Sequence[AnswerSheet]) -> None:
        record = {
            "version": _SHEETS_VERSION,
            "title": f"{quiz.title}, quiz {quiz.id}",
            "leaves": len(quiz.questions),
            "sheets": [asdict(sheet) for sheet in sheets],
        }
        write_bytes(self.folder / "sheets.json", json.dumps(record).encode())

    def delete(self) -> None:
        try:
            shutil.rmtree(self.folder)
        except OSError as error:
            raise LeafguiError(f"Cannot delete {self.folder}: {error.strerror}.") from error

    def read_summary(self) -> "QuizSummary":
        path = self.folder / "sheets.json"
        try:
            record = json.loads(path.read_bytes())
            refuse_newer(path, record["version"], _SHEETS_VERSION)
            sheets = map(sheet_from, record["sheets"])
            return QuizSummary(self, record["title"], record["leaves"], tuple(sheets))
        except (OSError, KeyError, TypeError, ValueError) as error:
            raise LeafguiError(f"The answers in {path} are missing or damaged.") from error

    def read(self) -> tuple[Quiz, tuple[AnswerSheet, ...]]:
        quiz, sheets = read_key(self.key), self.read_summary().sheets
        if not all(sheet.fits(quiz) for sheet in sheets):
            raise LeafguiError(f"The answers in {self.folder} do not belong to its quiz.")
        return quiz, sheets


@dataclass(frozen=True)
class QuizSummary:
    """What can be told of a saved quiz without reading its pictures."""

    saved: SavedQuiz
    title: str
    leaves: int
    sheets: tuple[AnswerSheet, ...]

    @property
    def unfinished(self) -> int:
        return sum(len(sheet.picks) < self.leaves for sheet in self.sheets)
