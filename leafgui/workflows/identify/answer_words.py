"""Answers in plain words, which the window and the command line share."""

from leafgui.core.guide.guide import Form
from leafgui.core.recognition.verdict import Answer, Match, Verdict
from leafgui.core.species import FLORAS
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.identify import Identifier
from leafgui.workflows.wording import counted

EVERYWHERE = "all"
"""The region, as commands and tables spell it, when no flora is chosen."""
_SLIGHT = 0.01


def verdict_words(answer: Answer) -> str:
    if not answer.matches:
        return "no species of this leaf type to compare with"
    if answer.verdict is Verdict.MATCH:
        species = look_up(answer.matches[0].species)
        return f"likely {species.common_name or answer.matches[0].species}"
    if answer.verdict is Verdict.UNSURE and answer.genus:
        return f"{look_up(answer.genus).genus_word or answer.genus}; species unsure"
    words = {Verdict.UNSURE: "unsure", Verdict.UNKNOWN: "unknown species"}
    return words[answer.verdict] if answer.verdict else "nearest species"


def worth_listing(answer: Answer) -> tuple[Match, ...]:
    """The first few matches: none for an unknown leaf, and no guess under 1% but the best."""
    if answer.verdict is Verdict.UNKNOWN:
        return ()
    likely = (m for m in answer.matches[1:] if m.probability is None or m.probability >= _SLIGHT)
    return *answer.matches[:1], *likely


def remarks(match: Match, identifier: Identifier) -> list[str]:
    """What the user should know of a match before believing it."""
    said, member = [], identifier.references[match.row].member
    if match.outside_flora and identifier.search.flora:
        said.append(f"outside {FLORAS[identifier.search.flora]}")
    if isinstance(member, Form) and member.leaflet:
        said.append("as a leaflet")
    return said


def advice(answer: Answer, identifier: Identifier) -> str:
    if answer.verdict is None:
        return "A smaller distance is a closer match."
    if answer.used_scene:
        return f"Judged from the whole photo. {outdoor_caution(identifier)}"
    if answer.verdict is Verdict.UNKNOWN:
        return (
            f"None of the {_searched(identifier)} fits. Name the leaf and add it to a collection;"
            " one is enough."
        )
    judged = "Judged by outline and appearance." if answer.used_appearance else "Judged by outline."
    if identifier.search.flora and any(match.outside_flora for match in answer.matches):
        flora = FLORAS[identifier.search.flora]
        judged += f" The best match is outside the flora of {flora}, but fits far better."
    return judged if answer.verdict is Verdict.MATCH else f"{judged} Pool more leaves to be surer."


def outdoor_caution(identifier: Identifier) -> str:
    known = counted(len(identifier.known_outdoors), "species", "species")
    return f"Only {known} are known outdoors; a leaf on plain paper is surer."


def _searched(identifier: Identifier) -> str:
    search = identifier.search
    places = [f"the collection “{search.collection.name}”"] if search.collection else []
    if search.guide:
        places.append(f"the guide “{search.guide.stem}”")
    elif search.with_guide or not places:
        places.append("the built-in guide")
    return f"{counted(len(identifier.species), 'species', 'species')} in {' and '.join(places)}"


def figure(match: Match) -> str:
    """No answer is certain or impossible, so a percentage never rounds to either end."""
    if match.probability is None:
        return f"{match.distance:.3g}"
    if match.probability < _SLIGHT:
        return "<1%"
    return ">99%" if match.probability > 0.99 else f"{match.probability:.0%}"
