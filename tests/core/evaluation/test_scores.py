import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from leafgui.core.evaluation.scores import Score, split, wilson


@pytest.mark.parametrize(("right", "count"), [(0, 10), (19, 30), (800, 800)])
def test_wilson_agrees_with_scipy(right, count):
    expected = binomtest(right, count).proportion_ci(method="wilson")
    assert wilson(right / count, count) == pytest.approx(tuple(expected), abs=1e-6)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("pqrstuv")), min_size=1))
def test_no_group_is_on_both_sides(leaves):
    species, groups = zip(*leaves, strict=True)
    trains = split(species, groups, None, np.random.default_rng(0))
    assert not set(np.array(groups)[trains]) & set(np.array(groups)[~trains])


@pytest.mark.parametrize(("train", "expected"), [(None, 8), (3, 3), (99, 15)])
def test_each_species_trains_on_its_share(train, expected):
    trains = split(["a"] * 16 + ["b"] * 16, range(32), train, np.random.default_rng(0))
    assert (trains[:16].sum(), trains[16:].sum()) == (expected, expected)


def test_scores_count_places():
    assert Score.from_ranks([[0, 4, 5, np.inf]]) == Score(0.25, 0.5, 4)
