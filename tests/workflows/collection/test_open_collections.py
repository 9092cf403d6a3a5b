import io
import zipfile
import zlib
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from leafgui import LeafguiError
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.task import CancelledError, Task
from leafgui.storage import downloads
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.open_collections import OPEN_COLLECTIONS
from leafgui.storage.files import user_folder
from leafgui.storage.images.loader import encode_jpeg
from leafgui.workflows.collection import download
from leafgui.workflows.collection.download import download_collection
from tests.proxies import socks_proxy, use_proxy


def zip_of(*names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in names:
            seed = zlib.crc32(name.encode())
            archive.writestr(name, encode_jpeg(leaf_picture("Quercus robur", seed, 160)))
    return data.getvalue()


ZIPS = {
    "kew": zip_of(
        "100 leaves/data/Acer_Campestre/Acer_Campestre_01.ab.jpg",
        "100 leaves/data/Acer_Platanoids/Acer_Platanoids_01.ab.jpg",
        "100 leaves/data_Sha_64.txt",
    ),
    "porto": zip_of(
        "RGB/1. Quercus suber/iPAD2_C01_EX01.JPG",
        "RGB/11. Acer palmaturu/iPAD2_C11_EX01.JPG",
        "BW/1. Quercus suber/iPAD2_C01_EX01_B.TIFF",
        "ReadMe.pdf",
    ),
}
NAMES = {"kew": ["Acer campestre", "Acer platanoides"], "porto": ["Quercus suber", "Acer palmatum"]}
CREDITS = {known.key: known.credit for known in OPEN_COLLECTIONS}


class Archive(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        body = self.server.body or ZIPS[self.path[1:]]
        self.send_response(self.server.status)
        if self.server.states_size:
            self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body[: self.server.drop_after])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Every address in these tests leads here."""
    with HTTPServer(("127.0.0.1", 0), Archive) as server:
        vars(server).update(requests=0, body=None, status=200, states_size=True, drop_after=None)
        server.address = f"http://127.0.0.1:{server.server_port}"
        local = [replace(c, address=f"{server.address}/{c.key}") for c in OPEN_COLLECTIONS]
        monkeypatch.setattr(download, "OPEN_COLLECTIONS", local)
        monkeypatch.setenv("no_proxy", "*")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def contents(folder):
    collection = Collection(folder)
    return [specimen.species for specimen in collection.specimens()], collection.credit


def downloaded():
    return list(user_folder().glob("downloads/*"))


@pytest.mark.parametrize("key", ZIPS)
def test_downloaded_added_by_hand_or_unpacked_it_is_the_same_collection(key, leafgui, tmp_path):
    (tmp_path / "any.zip").write_bytes(ZIPS[key])
    zipfile.ZipFile(io.BytesIO(ZIPS[key])).extractall(tmp_path / "unpacked")
    leafgui("collection", "download", tmp_path / "a", key)
    leafgui("collection", "add", tmp_path / "b", tmp_path / "any.zip")
    leafgui("collection", "add", tmp_path / "c", tmp_path / "unpacked")
    assert [contents(tmp_path / name) for name in "abc"] == [(NAMES[key], CREDITS[key])] * 3


def test_a_users_own_names_are_not_corrected(leafgui, tmp_path):
    (tmp_path / "mine.zip").write_bytes(zip_of("data/Acer_Platanoids/1.jpg", "data/oak/1.jpg"))
    leafgui("collection", "add", tmp_path / "a", tmp_path / "mine.zip")
    assert contents(tmp_path / "a") == (["Acer_Platanoids", "oak"], "")


def test_a_second_run_downloads_and_doubles_nothing(server, tmp_path):
    progress = []
    download_collection("kew", tmp_path, Task(lambda *step: progress.append(step)))
    assert ("Downloading Kew", len(ZIPS["kew"]), len(ZIPS["kew"])) in progress
    report = download_collection("kew", tmp_path, Task())
    assert (report.added, report.known, server.requests) == (0, 2, 1)
    download_collection("porto", tmp_path, Task())
    assert contents(tmp_path) == (NAMES["kew"] + NAMES["porto"], "\n".join(CREDITS.values()))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"drop_after": 500}, "connection was lost"),
        ({"drop_after": 500, "states_size": False}, "damaged"),
        ({"status": 404}, "error 404"),
        ({"body": b"<html>Sign in to this network</html>"}, "another file"),
        ({"body": ZIPS["porto"]}, "another file"),
    ],
)
def test_a_failure_leaves_nothing_and_says_what_to_do(server, tmp_path, fault, cause):
    vars(server).update(fault)
    with pytest.raises(LeafguiError, match=f"(?s){cause}.*{server.address}/kew.*collection add"):
        download_collection("kew", tmp_path / "kew", Task())
    assert not downloaded()
    assert not (tmp_path / "kew").exists()


@pytest.mark.parametrize("states_size", [True, False])
def test_a_download_has_a_limit(server, tmp_path, monkeypatch, states_size):
    server.states_size = states_size
    monkeypatch.setattr(downloads, "MAX_MB", 0.001)
    with pytest.raises(LeafguiError, match="over the limit"):
        download_collection("kew", tmp_path, Task())
    assert not downloaded()


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
def test_a_socks_proxy_is_used(server, tmp_path, monkeypatch, scheme):
    with socks_proxy(server) as proxy:
        use_proxy(monkeypatch, f"{scheme}://{proxy.address}")
        assert download_collection("kew", tmp_path, Task()).added == 2
    assert proxy.relayed == 1


@pytest.mark.parametrize("greeting", [b"\5\xff", b"HTTP/1.1 400 Bad request\r\n", b""])
def test_a_proxy_that_refuses_is_explained(server, tmp_path, monkeypatch, greeting):
    with socks_proxy(server, greeting) as proxy:
        use_proxy(monkeypatch, f"socks5://{proxy.address}")
        with pytest.raises(LeafguiError, match="proxy did not connect"):
            download_collection("kew", tmp_path, Task())
    assert not downloaded()


@pytest.mark.parametrize("setting", ["socks4://me:secret@127.0.0.1:{}", "http://127.0.0.1:{}x"])
def test_a_bad_proxy_setting_is_explained(server, tmp_path, monkeypatch, setting):
    use_proxy(monkeypatch, setting.format(server.server_port))
    with pytest.raises(LeafguiError, match="proxy setting cannot be used") as caught:
        download_collection("kew", tmp_path, Task())
    assert "secret" not in str(caught.value)


def test_a_cancelled_download_leaves_nothing(server, tmp_path):
    task = Task(lambda *_: task.cancel())
    with pytest.raises(CancelledError):
        download_collection("kew", tmp_path, task)
    assert server.requests == 1
    assert not downloaded()
