"""Base and tip, on real leaves of species that the networks have not seen."""

from statistics import mean

from benchmarks.measuring.axis import is_right
from benchmarks.measuring.stalked import stalked_leaves, without_stalk
from leafgui.core.shape.measure import joint_of


def test_base_and_tip_are_found_with_the_stalk_cut_off(data):
    leaves = [each.leaf for each in stalked_leaves(data, True, {"clef": 3, "leafsnap-field": 2})]
    passes = [is_right(without_stalk(leaf), joint_of(leaf.blade, leaf.stalk)) for leaf in leaves]
    assert mean(passes) >= 0.86
