from dataclasses import replace

from leafgui.core.analysis import analyse
from leafgui.core.corrections.drawing import Brush, Cut
from leafgui.core.corrections.picking import Remove, TakeIn
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe
from tests.drawings import paper, with_leaf

# Two untidy rows, in reading order, with each leaf's length.
LEAVES = {(110, 120): 120, (300, 100): 160, (490, 110): 100, (150, 290): 180, (420, 300): 140}


def page():
    rgb = paper()
    for centre, length in LEAVES.items():
        rgb = with_leaf(rgb, centre, length, length // 2)
    return Picture(rgb)


def numbers_at(analysis, points):
    places = map(analysis.number_at, points)
    return [None if at is None else analysis.numbers[at] for at in places]


def test_leaves_are_numbered_in_reading_order_and_listed_by_size():
    analysis = analyse(page(), Recipe())
    assert numbers_at(analysis, LEAVES) == [1, 2, 3, 4, 5]
    assert analysis.numbers == (4, 2, 5, 1, 3)


def test_no_correction_changes_a_number():
    picture, recipe, earlier = page(), Recipe(), None
    points = [*LEAVES, (215, 290), (345, 100)]
    steps = {
        Remove((110, 120)): [None, 2, 3, 4, 5, 4, 2],
        Brush(((490, 110), (490, 170)), 40): [None, 2, 3, 4, 5, 4, 2],
        Cut(((190, 200), (190, 380))): [None, 2, 3, 4, 5, 6, 2],
        Cut(((325, 20), (325, 180))): [None, 2, 3, 4, 5, 6, 7],
        TakeIn((110, 120)): [1, 2, 3, 4, 5, 6, 7],
    }
    for correction, numbers in steps.items():
        recipe = replace(recipe, corrections=(*recipe.corrections, correction))
        earlier = analyse(picture, recipe, earlier)
        assert numbers_at(earlier, points) == numbers
    assert analyse(picture, recipe).numbers == earlier.numbers
