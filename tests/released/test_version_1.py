"""What the first release stored still opens, whole. Commit da6554a wrote `v1` from drawn leaves."""

import shutil
from pathlib import Path

import pytest

from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.task import Task
from leafgui.storage.collection.collection import Collection
from leafgui.storage.files import user_folder
from leafgui.storage.quiz.saved import SavedQuiz
from leafgui.workflows.collection.check import check
from tests.drawings import KINDS, save
from tests.storage import mishaps

V1 = Path(__file__).parent / "v1"


def test_a_collection_of_version_1_opens_with_all_that_it_held(tmp_path):
    """The fixture is never made again: later formats must go on reading it."""
    collection = Collection(shutil.copytree(V1 / "collection", tmp_path / "old"))
    maple, oak = collection.specimens()
    assert (maple.species, maple.plant, maple.collector) == ("Acer palmatum", "tree 1", "Åsa")
    assert (maple.date, maple.place, maple.notes) == ("2026-05-01", "Brno", "drawn\nnot scanned")
    assert [naming.species for naming in collection.history(oak)] == ["Oak", "Quercus robur"]
    assert (collection.credit, collection.leaf_types()) == ("Drawn", {"Quercus robur": False})
    assert collection.record(oak).bbox[2:] == collection.pressed(oak).parts.shape[::-1]
    collection.restore(collection.deleted())
    assert len(mishaps.values(collection)) == 3
    assert check(collection, Task()) == []


def test_a_shared_zip_gives_its_specimens_with_their_history(leafgui, tmp_path):
    leafgui("collection", "add", tmp_path / "mine", V1 / "shared.zip")
    collection = Collection(tmp_path / "mine")
    first, second, *_ = specimens = collection.specimens()
    assert [each.species for each in specimens] == [kind for kind in KINDS for _ in range(4)]
    assert (first.plant, first.date, first.notes) == ("plant0", "2026-05-01", "Two\nlines")
    assert first.mm_per_px == pytest.approx(0.254)
    assert [each.species for each in collection.history(second)][1] == "Acer japonicum"
    assert collection.credit == "Drawn by Leafgui"
    assert check(collection, Task()) == []


def test_work_keeps_its_corrections_scales_names_and_keywords(leafgui):
    shutil.copy(V1 / "work.sqlite", user_folder())
    pictures = [V1 / f"{name}.png" for name in ("page", "line", "rectangle")]
    page, line, rectangle = leafgui("identify", *pictures, "--saved", "--json").records
    assert [each["mm_per_px"] for each in (page, line, rectangle)] == pytest.approx([0.1, 0.2, 0.5])
    assert [leaf["confirmed_name"] for leaf in page["leaves"]] == ["Salix alba", "Salix fragilis"]
    assert [leaf["area_px"] for leaf in page["leaves"]] == pytest.approx([19874, 17835], rel=0.01)
    assert [each["kind"] for each in page["recipe"]["corrections"]] == [
        *("Remove", "TakeIn", "Remove", "Brush", "Erase", "Cut", "Grow", "Grab", "Join", "Split")
    ]
    assert (line["recipe"]["method"], line["recipe"]["keep_stalks"]) == ("region-growing", True)
    assert line["recipe"]["settings"]["tolerance"] == 12


@pytest.mark.parametrize("descriptor", ["combined", "fourier"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_guide_names_its_species(leafgui, tmp_path, kind, descriptor):
    picture = save(leaf_picture(kind, 9), tmp_path / "leaf.png")
    options = "--guide", V1 / "drawn.leafguide", "--descriptor", descriptor, "--json"
    ((leaf,),) = (page["leaves"] for page in leafgui("identify", picture, *options).records)
    assert leaf["matches"][0]["species"] == kind
    assert leaf["verdict"] == ("match" if descriptor == "combined" else None)


def test_a_vocabulary_gives_its_keywords(leafgui, tmp_path):
    pictures = [save(leaf_picture(kind, 1, 240), tmp_path / f"{kind}.png") for kind in KINDS]
    pages = leafgui("annotate", *pictures, "--vocabulary", V1 / "drawn.leafvocab", "--json").records
    assert tuple(page["regions"][0]["keywords"][0]["word"] for page in pages) == KINDS


def test_a_key_marks_the_codes_of_its_kit(leafgui):
    marked = leafgui("quiz", "merge", V1 / "drawn.leafquiz", V1 / "codes.txt", "--json").records
    right = {each["player"]: each["right"] for each in marked}
    assert right == {"The machine": 3, "Player é": 3, "Player 2": 2}


def test_a_quiz_folder_keeps_finished_and_unfinished_sheets():
    shutil.copytree(V1 / "quizzes", user_folder() / "quizzes")
    (saved,) = SavedQuiz.all()
    quiz, sheets = saved.read()
    assert (quiz.species, len(quiz.questions)) == (KINDS, 3)
    assert [(each.nickname, len(each.answers)) for each in sheets] == [
        ("Player é", 3),
        ("Player 3", 1),
    ]
