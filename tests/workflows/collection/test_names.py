import pytest

from leafgui.core.task import Task
from leafgui.storage.collection.collection import Collection
from leafgui.workflows.collection.browse import Contents
from leafgui.workflows.collection.names import correct_name, name_corrections
from tests.drawings import paper, save, with_leaf

WRITTEN = ["1. Quercus suber", "2. My tree", "11. Acer palmaturu"]
CORRECTIONS = {"1. Quercus suber": "Quercus suber", "11. Acer palmaturu": "Acer palmatum"}


@pytest.fixture
def source(tmp_path):
    for length, name in enumerate(WRITTEN):
        save(
            with_leaf(paper(), (300, 200), 200 + 10 * length, 100), tmp_path / "in" / name / "a.png"
        )
    return tmp_path / "in"


@pytest.mark.parametrize(
    ("written", "correct"),
    [
        ("11. Acer palmaturu", "Acer palmatum"),
        ("Acer_Campestre", "Acer campestre"),
        ("7. Acer_inventum", "Acer inventum"),
        ("Acer x inventum 'Red'", "Acer x inventum 'Red'"),
        ("2024 spring_plot", "2024 spring_plot"),
        ("", ""),
    ],
)
def test_only_what_is_known_is_corrected(written, correct):
    assert correct_name(written) == correct


def test_names_stay_as_written_in_natural_order_and_are_offered_once(leafgui, source, tmp_path):
    mine = tmp_path / "mine"
    offered = name_corrections(mine, [source, tmp_path / "missing"], Task())
    assert list(offered.items()) == list(CORRECTIONS.items())
    result = leafgui("collection", "add", mine, source)
    assert "11. Acer palmaturu -> Acer palmatum" in result.stderr
    assert list(Contents.read(mine).counts) == WRITTEN
    assert name_corrections(mine, [source], Task()) == {}


def test_the_command_corrects_them_when_asked(leafgui, source, tmp_path):
    for _ in range(2):
        result = leafgui("collection", "add", tmp_path / "mine", source, "--correct-names")
        assert result.exit_code == 0
    names = [each.species for each in Collection(tmp_path / "mine").specimens()]
    assert names == ["Quercus suber", "2. My tree", "Acer palmatum"]
