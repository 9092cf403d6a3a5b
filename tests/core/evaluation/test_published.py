import numpy as np
import pytest

from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.evaluation.published import ETH_80_KEYWORDS, F1_SCORES, SUCCESS_RATES


def test_the_published_figures_are_of_known_descriptors_and_add_up():
    assert {*F1_SCORES, *SUCCESS_RATES} <= DESCRIPTORS.keys()
    for *scores, mean in F1_SCORES.values():
        assert len(scores) == len(ETH_80_KEYWORDS)
        assert np.mean(scores) == pytest.approx(mean, abs=0.005)
