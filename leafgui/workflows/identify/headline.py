"""The words with which Identify leads: a name, and how sure it is."""

from dataclasses import dataclass, replace

from leafgui.core.recognition.verdict import Answer, Verdict
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.answer_words import figure, verdict_words
from leafgui.workflows.wording import capitalised


@dataclass(frozen=True)
class Headline:
    """`title` is the English name where there is one, and then `latin` stands under it."""

    title: str
    latin: str = ""
    family: str = ""
    title_is_latin: bool = False
    sureness: str = ""
    figure: str = ""
    sure: bool | None = None
    """None where nothing is claimed either way."""
    is_best_match: bool = False


def headline_of(answer: Answer, confirmed: str | None = None) -> Headline:
    """A name that the user has confirmed outranks the answer."""
    best = answer.matches[0] if answer.matches else None
    is_named = best and answer.verdict is not Verdict.UNKNOWN and not answer.genus
    if confirmed and not (best and is_named and best.species == confirmed):
        return replace(_naming(confirmed), sureness="Confirmed", sure=True)
    if best and answer.genus:
        genus = capitalised(look_up(answer.genus).genus_word) or answer.genus
        family = look_up(best.species).family
        return Headline(genus, answer.genus, family, sureness="Species unsure", sure=False)
    if not (best and is_named):
        return Headline(capitalised(verdict_words(answer)))
    sureness, sure = {
        Verdict.MATCH: ("Likely", True),
        Verdict.UNSURE: ("Unsure", False),
        None: ("Nearest", None),
    }[answer.verdict]
    if confirmed:
        sureness, sure = "Confirmed", True
    named = _naming(best.species)
    if sure is False:
        named = replace(named, title=f"{named.title}?")
    return replace(named, sureness=sureness, figure=figure(best), sure=sure, is_best_match=True)


def _naming(name: str) -> Headline:
    species = look_up(name)
    if species.common_name:
        return Headline(capitalised(species.common_name), name, species.family)
    return Headline(name, family=species.family, title_is_latin=True)
