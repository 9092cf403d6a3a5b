import os
import subprocess
import sys

import pytest

from leafgui import runtime
from leafgui.core.scale import Dpi
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work
from leafgui.storage.files import user_folder
from leafgui.storage.guide import read_guide
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.work.store import write_works
from leafgui.workflows import parallel
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import key_of
from tests.drawings import study_folder


@pytest.fixture
def spawning(monkeypatch):
    """As on Windows and macOS, and for however few items."""
    monkeypatch.setattr(parallel, "_has_one_thread", lambda: False)
    monkeypatch.setattr(parallel, "_WORKERS", 2)
    monkeypatch.setitem(parallel._LEAST_ITEMS, "spawn", 0)


@pytest.fixture
def scans(tmp_path):
    """With saved work for one page, and a file that is no picture."""
    folder = study_folder(tmp_path)
    (folder / "c_1.png").write_bytes(b"no picture")
    saved = Page(PictureFile(folder / "a_2.png"))
    write_works({key_of(saved): Work(Recipe(calibration=Dpi(100)))})
    return folder


def where_done(item):
    if item == "for the main process":
        runtime.require_main_process()
    if item == "fatal" and runtime._is_worker:
        os._exit(1)
    return item, os.getpid()


def test_items_keep_their_order_and_some_come_back_to_the_main_process(spawning):
    items = [1, "for the main process", 2, 3]
    done, processes = zip(*parallel.in_processes(where_done, items), strict=True)
    assert list(done) == items
    assert [each == os.getpid() for each in processes] == [False, True, False, False]


def test_a_worker_that_dies_loses_nothing(spawning):
    items = [1, "fatal", *range(2, 9)]
    assert [item for item, _ in parallel.in_processes(where_done, items)] == items


@pytest.mark.parametrize("command", ["measure", "identify"])
def test_a_command_says_the_same_in_spawned_processes(leafgui, scans, command, request):
    threaded = leafgui(command, scans, "--json", status=1)
    request.getfixturevalue("spawning")
    spawned = leafgui(command, scans, "--json", status=1)
    assert (spawned.stdout, spawned.stderr) == (threaded.stdout, threaded.stderr)
    assert "Used the work saved in the window for 1 page." in spawned.stderr


def test_a_batch_tells_of_saved_work_that_was_emptied(leafgui, scans, spawning):
    (user_folder() / "work.sqlite").write_bytes(b"")
    assert "any work that it held is lost" in leafgui("measure", scans, status=1).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")
@pytest.mark.parametrize("command", ["measure", "identify"])
def test_a_command_forks_and_says_the_same(leafgui, scans, command):
    threaded = leafgui(command, scans, "--json", status=1)
    script = """
import os
from leafgui.runtime import share_the_cores
share_the_cores()
from leafgui.__main__ import main
from leafgui.workflows import parallel
parallel._WORKERS = 2
os.register_at_fork(after_in_parent=lambda: print("forked"))
main()
"""
    call = [sys.executable, "-c", script, command, scans, "--json"]
    forked = subprocess.run(call, capture_output=True, text=True, timeout=120)
    assert (forked.stdout, forked.stderr) == (2 * "forked\n" + threaded.stdout, threaded.stderr)


def test_learning_from_a_folder_gives_the_same_in_spawned_processes(
    leafgui, species, tmp_path, request
):
    def learned():
        leafgui("guide", "build", species, "--out", tmp_path / "mine.leafguide")
        trained = leafgui("vocabulary", "train", species, "--out", tmp_path / "mine.leafvocab")
        means = read_guide(tmp_path / "mine.leafguide").means
        scores = leafgui("evaluate", species, "--descriptor", "combined")
        return {key: each.tolist() for key, each in means.items()}, trained.stdout, scores.stdout

    threaded = learned()
    request.getfixturevalue("spawning")
    assert learned() == threaded
