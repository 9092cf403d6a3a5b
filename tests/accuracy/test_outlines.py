"""Which pixels of real pictures are leaf, and the two warnings that they may not be."""

import numpy as np
import pytest

from benchmarks.finding.outlines import lesion_scores, plain_and_doubted
from benchmarks.pictures import photos
from tests.accuracy.subsets import spread


def test_diseased_leaves_keep_their_lesions(data):
    scores = lesion_scores(spread(photos(data / "lesions"), 25), data / "lesions-masks")
    assert np.mean(scores) >= 0.985


@pytest.mark.parametrize("source", ["clef", "porto", "swedish"])
def test_paper_is_plain_and_its_outlines_are_seldom_doubted(data, source):
    plain, doubted = np.mean([plain_and_doubted(p) for p in spread(photos(data / source), 50)], 0)
    assert plain == 1
    assert doubted <= 0.02


@pytest.mark.parametrize(("source", "most_plain"), [("cluttered", 0.05), ("clef-outdoors", 0.3)])
def test_foliage_and_soil_are_not_plain(data, source, most_plain):
    plain = [plain_and_doubted(path)[0] for path in spread(photos(data / source), 40)]
    assert np.mean(plain) <= most_plain
