"""Whether every leaf is found, and the flags can be trusted, on real pages."""

import numpy as np
import pytest

from benchmarks.finding.objects import area_errors, counted, one_leaf_each, unseen
from benchmarks.pictures import analysed
from leafgui.core.herbivory.damage import BITE_OR_GAP
from tests.accuracy.subsets import spread
from training.examples import toys_in


@pytest.mark.parametrize("source", ["clef", "swedish", "porto"])
def test_pictures_of_unseen_species_give_one_leaf_and_few_flags(data, source):
    pages = list(map(analysed, spread(unseen(data / source), 60)))
    flags = [{*page.flags, *(f for leaf in page.leaves for f in leaf.flags)} for page in pages]
    assert np.mean([len(page.leaves) == 1 for page in pages]) >= 0.96
    # A doubt about bites says nothing against the outline, so it has a ceiling of its own.
    assert np.mean([bool(each - {BITE_OR_GAP}) for each in flags]) <= 0.07
    assert np.mean([BITE_OR_GAP in each for each in flags]) <= 0.06


def test_ash_leaves_are_whole(data):
    alone, _ = one_leaf_each(data.glob("porto/*Fraxinus*/*"))
    assert alone
    assert all(alone)


def test_hard_cases_have_their_counts_and_areas(data):
    counts = counted(data / "cases")
    assert [name for name, page in counts.items() if not (page.right or page.flagged)] == []
    errors = area_errors(data / "cases", counts)
    # Its index gives the polygons' area, and the pixels that were painted cover 4.4% more.
    assert errors.pop("six-hundred.jpg") == pytest.approx(0.044, abs=0.005)
    assert max(map(abs, errors.values())) < 0.03


def test_most_unseen_cups_are_no_leaves(data):
    cups = [path for path in toys_in(data, held_out=True) if path.parent.name == "cup"]
    assert np.mean([not analysed(path).leaves for path in spread(cups, 20)]) >= 0.75


def test_dark_dry_leaves_alone_on_coloured_paper_are_found(data):
    alone, _ = one_leaf_each(data.glob("porto/*Quercus robur/*"))
    assert alone
    assert all(alone)


def test_a_long_stalk_is_not_parted_from_its_blade(data):
    alone, _ = one_leaf_each(spread(data.glob("porto/*Erodium*/*"), 4))
    assert all(alone)
