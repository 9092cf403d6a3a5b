"""The one HTML file that a class plays on. It is given nothing from which an answer follows."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

from leafgui.core.quiz.contest import LONGEST_NICKNAME, Quiz
from leafgui.storage.files import write_bytes
from leafgui.storage.resources import resource
from leafgui.storage.species.tables import look_up


def write_kit(path: Path, quiz: Quiz) -> None:
    style, script = _source("kit.css"), _source("code.js") + _source("kit.js")
    page = Template(_source("kit.html")).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        longest_nickname=LONGEST_NICKNAME,
        # With no "<", no name can end the element that holds it.
        quiz=json.dumps(_public(quiz)).replace("<", "\\u003c"),
    )
    write_bytes(path, page.encode())


def _public(quiz: Quiz) -> dict[str, object]:
    return {
        "id": quiz.id,
        "title": quiz.title,
        "note": "These leaves are drawn by Leafgui." if quiz.drawn else quiz.credit,
        "species": [
            _species(name, pictures)
            for name, pictures in zip(quiz.species, quiz.references, strict=True)
        ],
        "leaves": [
            {"picture": _address(question.picture), "options": question.options}
            for question in quiz.questions
        ],
    }


def _species(name: str, pictures: tuple[bytes, ...]) -> dict[str, object]:
    known = look_up(name)
    return {
        "name": name,
        "common": known.common_name,
        "also": f"{known.family} {known.genus_word}",
        "pictures": [_address(picture) for picture in pictures],
    }


def _address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def _source(name: str) -> str:
    return (resource("quiz-kit") / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
