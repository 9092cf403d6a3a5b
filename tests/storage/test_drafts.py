import os
import stat

import pytest

from leafgui.storage.files import replacing, write_bytes
from leafgui.storage.guard import check_outputs
from tests.storage.mishaps import processes

pytestmark = pytest.mark.skipif(
    os.name == "nt", reason="Windows has neither locks nor folder syncs"
)


def write_until_killed(path, pipe):
    with replacing(path):
        pipe.send(True)
        pipe.recv()


def test_only_a_dead_writers_draft_is_cleared(tmp_path):
    (download := tmp_path / "film.part").touch()
    here, there = processes.Pipe()
    writer = processes.Process(target=write_until_killed, args=(tmp_path / "a.csv", there))
    writer.start()
    here.recv()
    check_outputs([tmp_path / "b.csv"])
    assert len(list(tmp_path.glob(".*.part"))) == 1
    writer.kill()
    writer.join()
    write_bytes(tmp_path / "b.csv", b"b")
    assert set(tmp_path.iterdir()) == {download, tmp_path / "b.csv"}


def test_the_folder_is_synced_after_the_rename(tmp_path, monkeypatch):
    path, synced = tmp_path / "a.csv", []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((stat.S_ISDIR(os.fstat(fd).st_mode), path.exists()))
    )
    write_bytes(path, b"a")
    assert synced == [(False, False), (True, True)]
