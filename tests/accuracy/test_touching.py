"""Touching leaves and compound ones, on plants that the networks were not fitted on."""

from statistics import mean

from benchmarks.finding.heaps import paths_of, sources
from benchmarks.finding.touching import called_right, heap_outcomes, held_out, single_outcomes


def test_pairs_are_parted_or_flagged(data):
    outcomes = list(heap_outcomes(list(sources(data, held_out(data, 1))), 2, 60))
    assert mean(each.right for each in outcomes) >= 0.88
    assert mean(each.right or bool(each.flags) for each in outcomes) >= 0.96


def test_single_leaves_stay_whole_and_unflagged(data):
    outcomes = list(single_outcomes(held_out(data, 2)))
    assert mean(each.right for each in outcomes) >= 0.99
    assert mean(not each.flags for each in outcomes) >= 0.97


def test_compound_leaves_are_told_from_simple_ones(data):
    leaves = list(sources(data, paths_of(data, "studio", 1)))
    assert mean(called_right(leaves, compound=True)) >= 0.85
    assert mean(called_right(leaves, compound=False)) >= 0.97
