"""A machine takes a quiz, knowing only the references that the players see."""

from collections.abc import Mapping

from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.quiz.contest import MachineGuess
from leafgui.core.quiz.deal import Deal
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.references import Query, References
from leafgui.core.recognition.verdict import Answer

_CLOSE = 1.25  # A runner-up within this many times the distance is a near thing.


def take_quiz(
    descriptor: Descriptor, dealt: Deal, queries: Mapping[int, Query]
) -> tuple[list[MachineGuess], bool]:
    """A guess for each leaf asked, and whether appearance had a part in any."""
    rows = [
        (species, place, leaf)
        for species, several in enumerate(dealt.references)
        for place, leaf in enumerate(several)
    ]
    names = [dealt.species[species] for species, _, _ in rows]
    ranker = fit_ranker(descriptor, References.of(names, [queries[leaf] for *_, leaf in rows]))
    answers = [
        ranker.answer(queries[asked.leaf], among={dealt.species[n] for n in asked.options}, top=2)
        for asked in dealt.asked
    ]
    guesses = []
    for answer in answers:
        species, place, _ = rows[answer.matches[0].row]
        guesses.append(MachineGuess(species, _reason(answer), place))
    return guesses, any(answer.used_appearance for answer in answers)


def _reason(answer: Answer) -> str:
    best, second = answer.matches
    looks = "look" if answer.used_appearance else "shape"
    gap = "came close" if second.distance < _CLOSE * best.distance else "was next, well behind"
    return f"Its {looks} is nearest to the references of {best.species}; {second.species} {gap}."
