import csv

import pytest

from leafgui.core.drawn.kinds import KINDS
from leafgui.core.species import FLORAS, Species, genus_of
from leafgui.storage.guide import built_in_guide
from leafgui.storage.resources import resource
from leafgui.storage.species.tables import CHARACTERS, known_species, look_up


@pytest.mark.parametrize(
    ("name", "genus"),
    [("Acer_Campestre", "Acer"), ("11. Acer palmatum", "Acer"), ("Tilia", "Tilia"), ("", "")],
)
def test_the_genus_is_the_first_word(name, genus):
    assert genus_of(name) == genus


def test_a_known_species_has_its_whole_record():
    ash = look_up("Fraxinus excelsior")
    assert (ash.common_name, ash.family, ash.genus_word) == ("ash", "Oleaceae", "an ash")
    assert (ash.compound, ash.other_names) == (True, ("common ash", "European ash"))
    assert "europe" in ash.floras
    assert ash.characters["margin"] == ("toothed",)
    assert look_up("Quercus robur").compound is False


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("ACER_campestre", "Acer campestre"),
        ("12. Acer  campestre ", "Acer campestre"),
        ("Acer palmaturu", "Acer palmatum"),
        ("Fagus silvatica", "Fagus sylvatica"),
        ("Phildelphus", "Philadelphus sp."),
        ("Magnolia_Heptapeta", "Magnolia denudata"),
        ("Prunus_X_Shmittii", "Prunus × schmittii"),
        ("Quercus ×hispanica", "Quercus × hispanica"),
        ("Quercus hispanica", "Quercus × hispanica"),
    ],
)
def test_spellings_lead_to_the_correct_name(spelling, name):
    assert look_up(spelling).name == name


def test_other_names_are_kept_as_given():
    assert look_up("3. quercus_Mine") == Species("3. quercus_Mine", "", "Fagaceae", None, "an oak")
    assert look_up("Tree by the gate") == Species("Tree by the gate")
    assert look_up("") == Species("")


def test_every_row_is_reached_by_its_own_names_and_agrees_with_its_genus():
    rows = list(csv.DictReader(resource("species.csv").read_text("utf-8").splitlines()))
    assert len({row["name"] for row in rows}) == len(rows) >= 320
    for row in rows:
        assert row["leaf_type"] in ("simple", "compound")
        for spelling in (row["name"], *filter(None, row["spellings"].split("|"))):
            assert look_up(spelling).name == row["name"]
        genus = look_up(genus_of(row["name"]))
        assert genus.family == row["family"]
        assert genus.genus_word.startswith(("a ", "an "))


def test_every_row_is_whole_and_keeps_to_the_tables_words():
    words = {
        "shape": "ovate obovate elliptic lanceolate oblong linear round heart-shaped triangular"
        " fan-shaped needle scale",
        "margin": "entire toothed either",
        "lobing": "unlobed pinnately-lobed palmately-lobed",
        "base": "wedge-shaped rounded heart-shaped flat uneven",
        "tip": "pointed drawn-out blunt notched",
    }
    assert tuple(words) == CHARACTERS
    for species in known_species():
        assert species.family.endswith("aceae"), species.name
        assert species.note.endswith("."), species.name
        assert set(species.floras) <= FLORAS.keys(), species.name
        assert species.characters.keys() >= {"shape", "margin", "lobing"}, species.name
        for key, given in species.characters.items():
            assert {word.replace(" ", "-") for word in given} <= {*words[key].split()}, species.name


def test_no_two_species_share_their_english_name():
    names = [species.common_name.casefold() for species in known_species() if species.common_name]
    assert len(set(names)) == len(names)


def test_the_table_knows_every_species_of_the_guide_by_its_correct_name():
    in_guide = {form.species for form in built_in_guide().forms}
    assert in_guide <= {species.name for species in known_species()}


@pytest.mark.parametrize("name", KINDS)
def test_drawn_kinds_bear_the_tables_names(name):
    assert look_up(name).name == name
    assert look_up(name).compound == bool(KINDS[name].leaflet_pairs)


@pytest.mark.parametrize(
    "source", ["kew", "porto", "clef", "leafsnap-field", "leafsnap-lab", "leafsnap-large", "studio"]
)
def test_every_class_of_a_set_is_a_species_of_its_own(data, source):
    found = [look_up(folder.name) for folder in (data / source).iterdir() if folder.is_dir()]
    assert found
    assert [species.name for species in found if species.compound is None] == []
    assert len(set(found)) == len(found)
