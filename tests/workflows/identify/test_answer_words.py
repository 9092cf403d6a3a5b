from types import SimpleNamespace

import numpy as np
import pytest

from leafgui.core.guide.guide import Form
from leafgui.core.recognition.verdict import Answer, Match, Verdict
from leafgui.workflows.identify.answer_words import remarks, worth_listing
from leafgui.workflows.identify.identify import Reference, Search


@pytest.mark.parametrize(
    ("verdict", "chances", "listed"),
    [
        (Verdict.MATCH, (0.95, 0.02, 0.009), 2),
        (Verdict.UNSURE, (0.4, 0.3, 0.1), 3),
        (Verdict.UNKNOWN, (0.2, 0.1, 0.01), 0),
        (None, (None, None, None), 3),
    ],
)
def test_unlikely_guesses_are_not_listed(verdict, chances, listed):
    matches = tuple(Match(str(n), 1, n, chance) for n, chance in enumerate(chances))
    assert worth_listing(Answer(matches, verdict)) == matches[:listed]


def test_a_leaflet_and_a_stranger_to_the_flora_are_remarked_on():
    forms = [Form("Rhus", "", 5, np.zeros((3, 2)), leaflet=each) for each in (False, True)]
    searched = SimpleNamespace(search=Search(flora="europe"), references=[*map(Reference, forms)])
    assert remarks(Match("Rhus", 1, 0), searched) == []
    assert remarks(Match("Rhus", 1, 1, outside_flora=True), searched) == [
        "outside Europe",
        "as a leaflet",
    ]
