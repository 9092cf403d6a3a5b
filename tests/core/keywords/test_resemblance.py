"""Telling strange regions by their embeddings."""

import numpy as np

from leafgui.core.keywords.resemblance import learn_resemblance


def at(*degrees):
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def test_a_close_class_leaves_room_for_new_members_and_no_more():
    resemblance = learn_resemblance(at(-1, 0, 1, 180), np.array([0, 0, 0, 1]))
    assert resemblance.knows(7 * at(60, 70, 110, 120)).tolist() == [True, False, False, True]


def test_a_varied_class_takes_in_more():
    resemblance = learn_resemblance(at(-55, 0, 55), np.zeros(3, int))
    assert resemblance.knows(at(80, 90)).tolist() == [True, False]
