"""The page that a class plays on, as a kit or live. No answer follows from what it holds."""

import json
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from string import Template

from leafgui.core.quiz.contest import CONFIDENCES, LONGEST_NICKNAME, Quiz
from leafgui.storage.resources import resource
from leafgui.storage.species.search import search_words
from leafgui.storage.species.tables import look_up

_SHARED_SCRIPTS = ("seats.js", "search.js", "page.js")


def kit_page(quiz: Quiz) -> str:
    """One file that holds every picture, and may reach nothing."""
    public = _public(quiz, lambda species, number: _inline(quiz.references[species][number]))
    leaves = [{"picture": _inline(q.picture), "options": q.options} for q in quiz.questions]
    public |= {"key": quiz.id, "id": quiz.id, "shuffled": quiz.rules.shuffled, "leaves": leaves}
    return _page(public, ("code.js", "kit.js"), "img-src data:")


def live_page(quiz: Quiz, code: str, picture_key: str) -> str:
    """It gets its pictures and each leaf from the server, and may reach nothing else."""
    public = _public(quiz, lambda species, number: f"/{picture_key}/{species}/{number}")
    public |= {"key": code, "code": code}
    return _page(public, ("live.js",), "img-src 'self' data:; connect-src 'self'")


def _page(public: dict[str, object], scripts: tuple[str, ...], reach: str) -> str:
    style, script = _source("page.css"), "".join(map(_source, _SHARED_SCRIPTS + scripts))
    return Template(_source("page.html")).substitute(
        reach=reach,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        longest_nickname=LONGEST_NICKNAME,
        # With no "<", no name can end the element that holds it.
        quiz=json.dumps(public).replace("<", "\\u003c"),
    )


def _public(quiz: Quiz, reference: Callable[[int, int], str]) -> dict[str, object]:
    count = len(quiz.questions)
    return {
        "about": f"Quiz {quiz.id}: {count} {'leaf' if count == 1 else 'leaves'} from {quiz.title}",
        "note": "These leaves are drawn by Leafgui." if quiz.drawn else quiz.credit,
        "asksGroup": quiz.rules.ask_group,
        "confidences": list(CONFIDENCES.items()) if quiz.rules.ask_confidence else [],
        "species": [
            {
                "name": name,
                "common": look_up(name).common_name,
                "words": search_words(name),
                "pictures": [reference(place, n) for n in range(len(quiz.references[place]))],
            }
            for place, name in enumerate(quiz.species)
        ],
    }


def _inline(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def _source(name: str) -> str:
    return (resource("player") / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
