import csv
import json
import re
import shutil
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

from leafgui import LeafguiError
from leafgui.core.analysis import analyse
from leafgui.core.quiz import machine
from leafgui.core.quiz.contest import Rules
from leafgui.core.quiz.results import mark
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Label, Work
from leafgui.storage import guide
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.quiz.kit import write_kit
from leafgui.storage.quiz.saved import SavedQuiz, read_key, write_key
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.quiz.open_leaves import set_from_pages
from leafgui.workflows.quiz.results import export_results
from leafgui.workflows.quiz.setting import set_quiz, shortfalls
from tests.quizzes import MARKUP, made_up, played, small_collection, write_code


@pytest.fixture(scope="module")
def collection(tmp_path_factory, species):
    return small_collection(tmp_path_factory.mktemp("trees"), species, re.compile(r"plant\d"))


@pytest.fixture(scope="module")
def quiz(collection):
    return set_quiz(collection, Rules(3), Task())


def test_the_machine_names_easy_leaves_that_are_not_references(quiz):
    assert all(each.guesses[0].species == each.truth for each in quiz.questions)
    assert not {each.picture for each in quiz.questions} & set().union(*quiz.references)
    assert shortfalls(quiz) == ["The references leave only 6 leaves to ask."]
    assert not quiz.caveat


def test_removing_the_guide_changes_no_score(quiz, collection, monkeypatch, tmp_path):
    monkeypatch.setattr(guide, "resource", lambda name: tmp_path / name)
    guide.built_in_guide.cache_clear()
    with pytest.raises(LeafguiError):
        guide.built_in_guide()
    again = set_quiz(collection, Rules(3), Task())
    assert replace(again, machines=()) == replace(quiz, machines=())


def test_the_machine_learns_the_shown_references_without_size_or_colour(collection, monkeypatch):
    taught, train = [], machine.fit_ranker
    monkeypatch.setattr(machine, "fit_ranker", lambda d, r: taught.append(r) or train(d, r))
    monkeypatch.setattr("leafgui.workflows.identify.describer.installed_network", pytest.fail)
    quiz = set_quiz(collection, Rules(3, in_colour=False, machines=("combined",)), Task())
    shown = [name for name, its in zip(quiz.species, quiz.references, strict=True) for _ in its]
    (references,) = taught
    assert references.species == shown
    assert np.isnan(references.diameters_mm).all()
    assert not references.appearances
    with pytest.raises(LeafguiError, match="Appearance needs colour"):
        set_quiz(collection, Rules(3, in_colour=False, machines=("appearance",)), Task())


def test_a_kit_is_the_same_whatever_the_answers_and_the_seed(quiz, tmp_path):
    others = tuple(replace(each, truth=0, guesses=()) for each in quiz.questions)
    write_kit(tmp_path / "a.html", quiz)
    write_kit(tmp_path / "b.html", replace(quiz, questions=others, rules=Rules(99)))
    page = (tmp_path / "a.html").read_text()
    assert page == (tmp_path / "b.html").read_text()
    assert "default-src 'none'" in page
    assert not re.search(r"https?:|plant\d-", page)


def test_a_kit_and_its_key_outlive_the_collection(leafgui, collection, quiz, tmp_path):
    copy = shutil.copytree(collection, tmp_path / collection.name)
    leafgui("quiz", "kit", copy, "--out", tmp_path / "kit.html", "--seed", 3)
    shutil.rmtree(copy)
    key = read_key(tmp_path / f"kit-key-{quiz.id}.leafquiz")
    assert replace(key, machines=()) == replace(quiz, machines=())


def test_merging_names_what_it_refuses_and_exports_names_as_text(leafgui, tmp_path):
    quiz = made_up(12, machine_misses={0})
    key, table, paper = (tmp_path / name for name in ("k.leafquiz", "r.csv", "r.pdf"))
    write_key(key, quiz)
    names = ["=cmd()", "$x^$ <b>", *(f"Pupil {n}" for n in range(40))]
    codes = [write_code(quiz, played(quiz, name, range(n % 5))) for n, name in enumerate(names)]
    (tmp_path / "codes.txt").write_text("\n".join(codes[1:]), encoding="utf-16")
    given = [codes[0], tmp_path / "codes.txt", codes[1], "A1C2-XXXX", tmp_path / "lost.txt", key]
    done = leafgui("quiz", "merge", key, *given, "--json", "--out", table, "--out", paper, status=1)
    for words in ("repeated", "mistyped", "Cannot read", "not a text file"):
        assert words in done.stderr
    assert {each["player"] for each in done.records} == {*names, "The machine"}
    with table.open(encoding="utf-8-sig") as file:
        first = next(csv.DictReader(file))
    assert (first["player"], first["right"], first["leaf_4_said"]) == ("'=cmd()", "12", "'=1+1")
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(paper))
    for words in (
        *names,
        MARKUP,
        "63%",
        "too close to call",
        "flatters",
        "Leaf 12",
        "as a whole",
        "Hardest",
    ):
        assert words in text


def test_the_pdf_borrows_letters_that_its_font_lacks(tmp_path, recwarn):
    quiz = made_up(1)
    # Matplotlib's own STIX has this one, so the test needs no font of the computer's.
    export_results(tmp_path / "r.pdf", mark(quiz, [played(quiz, "の"), played(quiz)]))
    assert not [each for each in recwarn if "missing" in str(each.message)]
    assert b"LastResort" not in (tmp_path / "r.pdf").read_bytes()


def test_damaged_and_newer_files_are_named(tmp_path):
    saved = SavedQuiz.create(made_up())
    sheets = saved.folder / "sheets.json"
    sheets.write_text(json.dumps({"version": 3}))
    with pytest.raises(LeafguiError, match="newer Leafgui"):
        saved.read()
    sheets.write_text("{")
    with pytest.raises(LeafguiError, match="damaged"):
        saved.read()
    saved.key.write_bytes(saved.key.read_bytes()[:500])
    with pytest.raises(LeafguiError, match="damaged"):
        saved.read()


def test_several_machines_play_one_deal_and_give_reasons(leafgui, collection, quiz, tmp_path):
    key = tmp_path / "key.leafquiz"
    kit = "quiz", "kit", collection, "--out", tmp_path / "kit.html", "--key", key, "--seed", 3
    leafgui(*kit, "--descriptor", "fourier", "--machine", "combined-outline")
    several = read_key(key)
    assert several.id == quiz.id
    assert [each.name for each in mark(several, []).machines] == ["Fourier descriptors", "Combined"]
    for question in several.questions:
        assert all(quiz.species[each.species] in each.reason for each in question.guesses)
    with pytest.raises(LeafguiError, match="model"):
        set_quiz(collection, Rules(3, machines=("combined-appearance",)), Task())


def test_a_row_for_each_answer_holds_the_seed_and_settings(leafgui, tmp_path):
    quiz = made_up(4, shuffled=True)
    key, table = tmp_path / "k.leafquiz", tmp_path / "a.csv"
    write_key(key, quiz)
    code = write_code(quiz, played(quiz, misses={2}, group="9b"))
    for _ in range(2):  # The table is Leafgui's own, so it may be replaced.
        leafgui("quiz", "merge", key, f"Hi. It is {code}.", "--per", "answer", "--out", table)
    with table.open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["player"] == "Sam"]
    assert [int(row["leaf"]) - 1 for row in rows] == list(quiz.order(1))
    assert [row["leaf"] for row in rows if row["right"] == "FALSE"] == ["3"]
    assert {(r["seed"], r["shuffled"], r["group"], r["seconds"]) for r in rows} == {
        ("7", "TRUE", "9b", "10.05")
    }
    leafgui("quiz", "merge", key, "Mine:", *code.split("-"), "thanks")


def named_by_folder(page, load):
    leaf = analyse(load(), Recipe()).leaves[0]
    return Work(names=(Label(leaf.tissue.inner_point, page.file.path.parent.name),))


def test_open_leaves_make_a_quiz_that_learns_from_its_references_alone(species, monkeypatch):
    taught, train = [], machine.fit_ranker
    monkeypatch.setattr(machine, "fit_ranker", lambda d, r: taught.append(r) or train(d, r))
    first, second, third = (sorted(each.iterdir()) for each in sorted(species.iterdir()))
    files = [*first[:2], first[0], *second[:2], third[0], species / "lost.png"]
    pages = [Page(PictureFile(path)) for path in files]
    quiz, problems = set_from_pages(pages, named_by_folder, Rules(1), Task())
    assert (len(quiz.questions), taught[0].species) == (2, list(quiz.species))
    assert not {each.picture for each in quiz.questions} & set().union(*quiz.references)
    assert third[0].parent.name in shortfalls(quiz)[1]
    assert "flatters" in quiz.caveat
    assert "lost.png" in problems[0]
    with pytest.raises(LeafguiError, match=f"has 1. Add a second picture of {quiz.species[1]}"):
        set_from_pages(pages[:4], named_by_folder, Rules(1), Task())
