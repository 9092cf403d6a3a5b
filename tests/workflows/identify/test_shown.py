from dataclasses import replace
from pathlib import Path

import pytest

from leafgui.core.analysis import analyse
from leafgui.core.corrections.drawing import Brush
from leafgui.core.corrections.picking import Remove
from leafgui.core.picture import Picture
from leafgui.core.recognition.verdict import Answer
from leafgui.core.scale import Dpi
from leafgui.core.work.recipe import Recipe, StalkChoice
from leafgui.core.work.work import Label, Work
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.work.keys import PageKey
from leafgui.workflows.identify.pooling import Pool, PooledPage, named
from leafgui.workflows.identify.shown import Arrived, Enquiry, Selection, Shown, Tracing, resolve
from leafgui.workflows.identify.summary import Summary
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import names_of
from leafgui.workflows.pages.staleness import Basis, ReviewedPage, is_stale
from tests.drawings import paper, with_leaf

LARGE, MIDDLE, SMALL = (300, 70), (300, 200), (300, 330)
PICTURE = Picture(
    with_leaf(with_leaf(with_leaf(paper(), LARGE, 300, 90), MIDDLE, 250, 80), SMALL, 200, 70)
)
OTHER_PAGE = Page(PictureFile(Path("other.png")))
KEY, OTHER_KEY = (PageKey(digest, 1, OTHER_PAGE.file) for digest in "ab")
PLAIN = Recipe()
ANALYSIS = analyse(PICTURE, PLAIN)
LEAVES = ANALYSIS.leaves
ANSWERS = tuple(Answer((), genus=genus) for genus in ("Acer", "Betula", "Cornus"))
ENQUIRIES = tuple(Enquiry((leaf,), "search") for leaf in LEAVES)
TRACED = Arrived(Tracing(KEY, PLAIN, ANALYSIS))
ANSWERED = replace(TRACED, answers=dict(zip(ENQUIRIES, ANSWERS, strict=True)))


def show(arrived, recipe=PLAIN, *, key=KEY, search="search", at=(), pool=None, names=()):
    selection = Selection(KEY, at, pool)
    return resolve(key, Work(recipe, names), search, selection, arrived, lambda _: PLAIN)


def retraced(arrived, recipe):
    analysis = analyse(PICTURE, recipe, arrived.tracing.analysis)
    return replace(arrived, tracing=Tracing(KEY, recipe, analysis))


def test_leaves_show_before_any_answer_and_the_selected_one_is_asked_about_first():
    shown = show(replace(TRACED, answers={ENQUIRIES[0]: ANSWERS[0]}), at=(SMALL,))
    assert (shown.leaf, shown.answer, shown.identification) == (LEAVES[2], None, None)
    assert shown.answers == (ANSWERS[0], None, None)
    assert shown.to_answer == (ENQUIRIES[2], ENQUIRIES[1])


def test_a_finished_page_waits_for_nothing():
    shown = show(ANSWERED)
    assert (shown.to_trace, shown.to_answer, shown.identification.answers) == (None, (), ANSWERS)


def test_results_for_another_page_segmentation_or_scale_are_passed_over():
    assert show(ANSWERED, key=None) == Shown()
    assert show(ANSWERED, key=OTHER_KEY) == Shown(to_trace=PLAIN)
    for recipe in (Recipe("threshold"), replace(PLAIN, calibration=Dpi(100))):
        assert show(ANSWERED, recipe) == Shown(to_trace=recipe)


@pytest.mark.parametrize(("search", "asked"), [("another", 3), (None, 0)])
def test_another_search_keeps_the_leaves_and_no_answer(search, asked):
    shown = show(ANSWERED, search=search)
    assert (shown.leaves, shown.answers, len(shown.to_answer)) == (LEAVES, (None,) * 3, asked)


@pytest.mark.parametrize(
    "recipe",
    [
        PLAIN.with_correction(Brush(((300, 365),), 8)),
        replace(PLAIN, stalks=(StalkChoice(SMALL, None),)),
    ],
)
def test_a_correction_keeps_the_other_answers_throughout(recipe):
    meanwhile = show(ANSWERED, recipe)
    assert (meanwhile.answers, meanwhile.to_trace) == (ANSWERS, recipe)
    assert meanwhile.identification is None
    assert show(retraced(ANSWERED, recipe), recipe).answers == (*ANSWERS[:2], None)


def test_an_undo_keeps_a_leaf_that_was_corrected_before():
    first = PLAIN.with_correction(Brush(((300, 115),), 8))
    both = retraced(TRACED, first.with_correction(Remove(SMALL)))
    assert retraced(both, first).tracing.analysis.leaves[:2] == both.tracing.analysis.leaves


def test_what_failed_is_not_asked_for_again():
    assert show(Arrived(Tracing(KEY, PLAIN, None))) == Shown()
    shown = show(replace(TRACED, answers={ENQUIRIES[0]: "No model."}))
    assert (shown.answer, shown.problem, shown.to_answer) == (None, "No model.", ENQUIRIES[1:])


def test_the_selection_falls_back_on_the_first_leaf_without_a_name():
    names = (Label(LARGE, "Oak"),)
    assert show(TRACED, at=((5, 5), SMALL), names=names).selected == 2
    shown = show(TRACED, at=((5, 5),), names=names)
    assert (shown.selected, shown.next_unnamed) == (1, 2)


def test_a_pool_lasts_until_one_of_its_own_leaves_changes():
    pool = Pool(LEAVES[:2])
    assert show(ANSWERED, pool=pool).to_answer == (Enquiry(pool.leaves, "search"),)
    for removed, chosen in ((SMALL, {0, 1}), (MIDDLE, {0})):
        recipe = PLAIN.with_correction(Remove(removed))
        assert show(retraced(ANSWERED, recipe), recipe, pool=pool).chosen == chosen


def test_a_pool_waits_for_the_leaves_that_other_pages_have_now():
    pool, theirs = Pool(LEAVES, (OTHER_PAGE,)), analyse(PICTURE, PLAIN).leaves
    stale, fresh = (
        show(replace(ANSWERED, pooled={OTHER_PAGE: PooledPage(recipe, theirs)}), pool=pool)
        for recipe in (Recipe("threshold"), PLAIN)
    )
    assert (stale.to_gather, stale.to_answer, stale.answer) == ({OTHER_PAGE: PLAIN}, (), None)
    assert (fresh.to_gather, fresh.to_answer) == ({}, (Enquiry(LEAVES + theirs, "search"),))


def test_leaves_that_are_gone_are_let_go():
    arrived = retraced(ANSWERED, PLAIN.with_correction(Remove(SMALL)))
    assert tuple(arrived.still_of_use(KEY, None).answers) == ENQUIRIES[:2]
    assert arrived.still_of_use(OTHER_KEY, None) == Arrived()


def test_a_name_goes_to_the_chosen_leaves_alone():
    work = named(Work(names=(Label(LARGE, "Oak"), Label(SMALL, "Elm"))), LEAVES, LEAVES[1:], "Ash")
    assert names_of(ANALYSIS, work) == ("Oak", "Ash", "Ash")


def test_a_summary_is_stale_once_its_work_its_file_or_the_search_is_another():
    basis = Basis("search", (KEY, Work()))
    reviewed = ReviewedPage(basis, Summary(1, 1, False, False, ()))
    assert not is_stale(reviewed, Basis("search", (KEY, Work())))
    assert is_stale(None, basis)
    assert is_stale(reviewed, replace(basis, fingerprint="another"))
    assert is_stale(reviewed, replace(basis, known=(OTHER_KEY, Work())))
    assert is_stale(reviewed, replace(basis, known=(KEY, Work(Recipe("threshold")))))
