import numpy as np
import pytest

from leafgui.core.appearance.dinov2 import dinov2_graphs
from leafgui.core.appearance.merging import Tokens
from leafgui.storage.runtime import start
from tests.models import tiny_weights


def tokens_of(values):
    ones = np.ones(len(values), np.float32)
    return Tokens(np.float32(values), ones, ones / len(values))


def test_only_tokens_that_are_alike_merge_and_never_the_class_token():
    merged = tokens_of([[1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 3, 0.2]]).merged(0.1)
    assert merged.values == pytest.approx(np.array([[1, 0, 0], [1, 0, 0], [0, 2, 0.1], [0, 0, 1]]))
    assert merged.sizes.tolist() == [1, 1, 2, 1]
    assert merged.shares == pytest.approx([0.2, 0.2, 0.4, 0.2])


def test_merging_again_and_again_keeps_the_mean():
    first = tokens = tokens_of(np.random.default_rng(0).standard_normal((60, 4)))
    for _ in range(4):
        tokens = tokens.merged(0.5)
    assert len(tokens.values) < 30
    assert tokens.sizes.sum() == 60
    assert tokens.shares @ tokens.values == pytest.approx(first.values.mean(axis=0), abs=1e-6)


def test_equal_tokens_merge_with_no_effect_on_what_the_network_gives():
    stage = start(dinov2_graphs(tiny_weights(), eight_bit=False)[1])
    values = np.random.default_rng(0).standard_normal((6, 384))
    apart = tokens_of([*values, *values[1:4]])
    merged = apart.merged(0.01)
    assert len(merged.values) == 6
    (whole,), (short,) = (
        stage({"tokens": each.values[None], "bias": each.attention_bias()})
        for each in (apart, merged)
    )
    assert short == pytest.approx(whole[:, :6], abs=1e-5)
