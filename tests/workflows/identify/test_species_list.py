import numpy as np
import pytest

from leafgui.core.guide.guide import Form, Guide
from leafgui.workflows.identify.species_list import SpeciesFilter, narrowed, species_of

ROWAN, FIELD, VINE = "Sorbus aucuparia", "Acer campestre", "Acer circinatum"
FORMS = (
    Form(ROWAN, "A", 50, np.zeros((3, 2)), leaflet=True),
    Form(ROWAN, "A", 5, np.zeros((3, 2))),
    Form(ROWAN, "B", 9, np.zeros((3, 2))),
    Form(FIELD, "A", 5, np.zeros((3, 2))),
    Form(VINE, "A", 5, np.zeros((3, 2))),
)
ENTRIES = species_of(Guide(FORMS, {}, np.zeros(0)))


def test_a_species_is_listed_once_and_shown_by_its_best_known_whole_leaf():
    assert list(ENTRIES) == [FIELD, VINE, ROWAN]
    assert (ENTRIES[ROWAN].typical, ENTRIES[ROWAN].sources) == (FORMS[2], ["A", "B"])


@pytest.mark.parametrize(
    ("wanted", "names"),
    [
        (SpeciesFilter(flora="europe"), [FIELD, ROWAN]),
        (SpeciesFilter(genus="Acer"), [FIELD, VINE]),
        (SpeciesFilter(compound=False), [FIELD, VINE]),
        (SpeciesFilter(compound=True), [ROWAN]),
        (SpeciesFilter(characters={"margin": "entire"}), [FIELD]),
        (SpeciesFilter(characters={"margin": "toothed", "tip": "blunt"}, genus="Acer"), [FIELD]),
    ],
)
def test_filters_narrow_the_list(wanted, names):
    assert [entry.species.name for entry in narrowed(ENTRIES, "", wanted)] == names
