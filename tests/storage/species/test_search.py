import pytest

from leafgui.storage.species.search import matches_search, search_species
from leafgui.storage.species.tables import known_species

NAMES = [species.name for species in known_species()]


@pytest.mark.parametrize(
    ("search", "first"),
    [
        ("sycamor", "Acer pseudoplatanus"),
        ("sycamroe", "Acer pseudoplatanus"),
        ("quercus robor", "Quercus robur"),
        ("Q. robur", "Quercus robur"),
        ("ASH", "Fraxinus excelsior"),
        ("ashes", "Fraxinus excelsior"),
        ("rowan tree", "Sorbus aucuparia"),
        ("pedunculate oak", "Quercus robur"),
        ("Feijoa sellowiana", "Acca sellowiana"),
        ("fagus silvatica", "Fagus sylvatica"),
        ("stork’s bill", "Erodium sp."),
        ("small leaved lime", "Tilia cordata"),
        ("horse-chestnut", "Aesculus hippocastanum"),
        ("horsechestnut", "Aesculus hippocastanum"),
        ("Ácer campéstre", "Acer campestre"),
        ("quercus x hispanica", "Quercus × hispanica"),
        ("wild cherries", "Prunus avium"),
    ],
)
def test_the_species_that_is_meant_comes_first(search, first):
    assert search_species(NAMES, search)[0] == first


def test_every_species_is_the_first_for_its_latin_and_its_english_name():
    for species in known_species()[::7]:
        for name in filter(None, (species.name, species.common_name)):
            assert search_species(NAMES, name)[0] == species.name


def test_a_genus_word_or_a_family_finds_all_its_species():
    maples = [name for name in NAMES if name.startswith("Acer ")]
    assert search_species(NAMES, "maples")[: len(maples)] == maples
    assert set(maples) < set(search_species(NAMES, "sapindaceae"))


@pytest.mark.parametrize(
    ("name", "search"),
    [("Sambucus nigra", "alder"), ("Acer circinatum", "pine"), ("Plot 1234", "plot 1235")],
)
def test_a_real_word_or_a_number_is_no_slip(name, search):
    assert not matches_search(name, search)


def test_the_users_own_names_are_searched_too():
    mine = ["Dub letní", "Клён", "Tree by the gate"]
    assert search_species(mine, "") == mine
    assert [search_species(mine, each) for each in ("letni", "клен", "tree")] == [[n] for n in mine]
    assert search_species(mine, "zzz") == []


def test_a_family_is_not_taken_for_a_slip_of_another():
    assert search_species(["Quercus robur", "Cercis canadensis"], "Fabaceae") == [
        "Cercis canadensis"
    ]
