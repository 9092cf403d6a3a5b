"""A quiz on the leaves that the user has named in the open pictures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from leafgui import LeafguiError
from leafgui.core.analysis import analyse
from leafgui.core.pressed import Pressed
from leafgui.core.quiz.contest import Quiz, Rules
from leafgui.core.quiz.deal import least_species
from leafgui.core.species import Spellings
from leafgui.core.task import Task
from leafgui.storage.models import installed_network
from leafgui.workflows.pages.pages import Page, each_page
from leafgui.workflows.pages.saved_work import WorkOf, key_of, names_of
from leafgui.workflows.quiz.setting import QuizLeaf, set_from
from leafgui.workflows.wording import counted

_HOW_TO_NAME = "In Identify, select a leaf and press 1 to 5, or type its name."
_MOST_LISTED = 5


def set_from_pages(
    pages: Sequence[Page], work_of: WorkOf, rules: Rules, task: Task
) -> tuple[Quiz, list[str]]:
    """The quiz, and a line for each page that could not be read.

    Only confirmed names count, since Leafgui's own guesses are no answer key.
    """

    def named_on(page: Page) -> list[QuizLeaf]:
        load = cache(page.load)
        work = work_of(page, load)
        if not work.names:
            return []
        analysis = analyse(load(), work.recipe, networks=installed_network)
        group = key_of(page).pixels(load).digest  # A copy of a picture is the same picture.
        names = zip(names_of(analysis, work), analysis.leaves, strict=True)
        return [_held(name, group, leaf.pressed) for name, leaf in names if name]

    outcomes = list(each_page(pages, named_on, "Gathering named leaves", task))
    problems = [outcome.error for outcome in outcomes if outcome.error]
    by_picture = {found[0].group: found for each in outcomes if (found := each.value)}
    spellings = Spellings(())
    leaves = [
        replace(leaf, species=spellings.of(leaf.species))
        for found in by_picture.values()
        for leaf in found
    ]
    if need := _what_is_lacking(leaves, least_species(rules)):
        raise LeafguiError("\n".join([need, *problems]))
    rules = replace(rules, species=tuple(sorted({leaf.species for leaf in leaves})))
    return replace(set_from("Our own leaves", leaves, rules, task), plants_recorded=False), problems


def _held(name: str, group: str, pressed: Pressed) -> QuizLeaf:
    return QuizLeaf(name, group, lambda: pressed)


def _what_is_lacking(leaves: Sequence[QuizLeaf], least: int) -> str:
    pictures: dict[str, set[str]] = defaultdict(set)
    for leaf in leaves:
        pictures[leaf.species].add(leaf.group)
    lone = sorted(name for name, groups in pictures.items() if len(groups) < 2)
    ready = len(pictures) - len(lone)
    if ready >= least:
        return ""
    need = f"This quiz needs {least} species that are each named in two or more pictures"
    if not leaves:
        return f"{need}, and no leaf is named yet. {_HOW_TO_NAME}"
    advice = [f"{need}, and has {ready}."]
    if lone:
        more = " and others" * (len(lone) > _MOST_LISTED)
        advice.append(f"Add a second picture of {', '.join(lone[:_MOST_LISTED])}{more}.")
    if len(pictures) < least:
        advice.append(f"Name {counted(least - len(pictures), 'more species', 'more species')}.")
    return " ".join(advice)
