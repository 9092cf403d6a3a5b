import hashlib
import subprocess
import sys
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save

from leafgui import LeafguiError
from leafgui.core.models import MODELS, ModelFile
from leafgui.core.task import CancelledError, Task
from leafgui.storage import models
from leafgui.storage.files import user_folder
from tests.models import TINY_FILE, TINY_MODEL, carry_tiny_model, tiny_weights, use_tiny_model
from tests.proxies import socks_proxy, use_proxy


class Hub(BaseHTTPRequestHandler):
    """Redirects to the file, as Hugging Face does."""

    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        if self.path != "/file":
            self.send_response(302)
            self.send_header("Location", "/file")
            self.end_headers()
            return
        self.send_response(self.server.status)
        self.send_header("Content-Length", len(self.server.body))
        self.end_headers()
        self.wfile.write(self.server.body[: self.server.drop_after])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def tiny_model(monkeypatch):
    use_tiny_model(monkeypatch)


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.status, server.body, server.drop_after = [], 200, TINY_FILE, None
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("no_proxy", "*")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(TINY_FILE)
    return tmp_path


def kept():
    return [path.read_bytes() for path in models.folder_of(TINY_MODEL).glob("*")]


def test_download_is_pinned_anonymous_and_counts_bytes(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    progress = []
    models.download(TINY_MODEL, Task(lambda _, done, total: progress.append(done / total)))
    assert kept() == [TINY_FILE]
    assert progress[0] == 0 < progress[1] < progress[-1] == 1
    path, headers = hub.requests[0]
    assert path == f"/facebook/dinov2-small/resolve/{TINY_MODEL.revision}/model.safetensors"
    assert "Authorization" not in headers
    assert ";" not in headers["User-Agent"]


def test_a_cancelled_download_leaves_nothing():
    task = Task(lambda _, done, total: done and task.cancel())
    with pytest.raises(CancelledError):
        models.download(TINY_MODEL, task)
    assert kept() == []


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"drop_after": len(TINY_FILE) - 1000}, "connection was lost"),
        ({"body": TINY_FILE[:-1] + b"?"}, "checksum differs"),
        ({"body": TINY_FILE + b"?"}, "checksum differs"),
        ({"body": b"<p>Log in to this network</p>"}, "checksum differs"),
        ({"status": 503, "body": b""}, "error 503"),
    ],
)
def test_a_failed_download_changes_nothing(hub, folder, fault, message):
    models.install_from(TINY_MODEL, folder, Task())
    vars(hub).update(fault)
    with pytest.raises(LeafguiError, match=message):
        models.download(TINY_MODEL, Task())
    assert kept() == [TINY_FILE]


def test_an_unreachable_hub_is_explained(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(LeafguiError, match="you may be offline"):
        models.download(TINY_MODEL, Task())
    assert kept() == []


def test_a_socks_proxy_is_used(hub, monkeypatch):
    with socks_proxy(hub) as proxy:
        use_proxy(monkeypatch, f"socks5h://{proxy.address}")
        models.download(TINY_MODEL, Task())
    assert kept() == [TINY_FILE]
    assert proxy.relayed > 0


def test_a_bad_proxy_setting_is_explained(hub, monkeypatch):
    use_proxy(monkeypatch, f"socks://127.0.0.1:{hub.server_port}")
    with pytest.raises(LeafguiError, match="proxy setting cannot be used"):
        models.download(TINY_MODEL, Task())


def test_offline_mode_is_obeyed(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(LeafguiError, match="HF_HUB_OFFLINE"):
        models.download(TINY_MODEL, Task())
    assert hub.requests == []


def test_a_folder_without_the_right_file_is_refused(tmp_path):
    with pytest.raises(LeafguiError, match=r"Cannot read .*model\.safetensors"):
        models.install_from(TINY_MODEL, tmp_path, Task())
    (tmp_path / "model.safetensors").write_bytes(save(tiny_weights(seed=1)))
    with pytest.raises(LeafguiError, match="checksum differs"):
        models.install_from(TINY_MODEL, tmp_path, Task())
    assert kept() == []


def test_the_network_is_cached_but_follows_installing_moving_and_removing(folder, monkeypatch):
    assert models.installed_network(TINY_MODEL) is None
    models.install_from(TINY_MODEL, folder, Task())
    assert models.is_installed(TINY_MODEL)
    assert models.installed_network(TINY_MODEL) is models.installed_network(TINY_MODEL) is not None
    with monkeypatch.context() as moved:
        moved.setenv("LEAFGUI_HOME", str(folder / "elsewhere"))
        assert models.installed_network(TINY_MODEL) is None
    models.remove(TINY_MODEL)
    assert not models.is_installed(TINY_MODEL)
    assert models.installed_network(TINY_MODEL) is None


def test_commands_install_mend_and_remove_the_model(leafgui, folder):
    assert "not installed" in leafgui("appearance", "status").output
    assert "is installed" in leafgui("appearance", "install", folder).output
    (models.folder_of(TINY_MODEL) / "model.safetensors").write_bytes(TINY_FILE[:1000])
    assert "damaged" in leafgui("appearance", "status", status=1).output
    assert "is installed" in leafgui("appearance", "download").output
    assert "not installed" in leafgui("appearance", "remove").output


def test_a_carried_model_is_installed_and_its_folder_never_changes(leafgui, tmp_path, monkeypatch):
    carried = carry_tiny_model(monkeypatch, tmp_path / "app")
    assert models.is_installed(TINY_MODEL)
    assert f"installed with the app, in {carried.parent}." in leafgui("appearance", "status").output
    assert any((user_folder() / "cache").iterdir())
    assert f"is installed in {user_folder()}" in leafgui("appearance", "download").output
    assert f"stays in use, in {carried.parent}." in leafgui("appearance", "remove").output
    assert not any((user_folder() / "appearance").iterdir())
    assert models.installed_network(TINY_MODEL) is not None
    assert [path for path in (tmp_path / "app").rglob("*") if path.is_file()] == [carried]


def test_a_download_stands_in_for_a_damaged_carried_model(leafgui, tmp_path, monkeypatch):
    carry_tiny_model(monkeypatch, tmp_path / "app").write_bytes(TINY_FILE[:1000])
    assert "Install the app again" in leafgui("appearance", "status", status=1).output
    assert "is installed in" in leafgui("appearance", "download").output


def test_a_model_can_be_put_in_a_folder_without_installing_it(tmp_path):
    models.download(TINY_MODEL, Task(), into=tmp_path / "first")
    models.install_from(TINY_MODEL, tmp_path / "first", Task(), into=tmp_path / "second")
    assert (tmp_path / "second" / "model.safetensors").read_bytes() == TINY_FILE
    assert not models.is_installed(TINY_MODEL)


def test_the_hub_library_is_not_imported_until_a_download():
    code = "import sys, leafgui.cli.main; sys.exit('huggingface_hub' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_record_is_all_that_another_model_needs(leafgui, folder, monkeypatch):
    (folder / "more.safetensors").write_bytes(more := save({"oak": np.zeros(1)}))
    files = (
        *TINY_MODEL.files,
        ModelFile("more.safetensors", len(more), hashlib.sha256(more).hexdigest()),
    )
    other = replace(
        TINY_MODEL,
        key="other",
        files=files,
        graphs=lambda tensors: TINY_MODEL.graphs(tensors) * (2 if "oak" in tensors else 1),
        network=lambda *runs: len(runs),
    )
    monkeypatch.setitem(MODELS, "other", other)
    assert "is installed" in leafgui("other", "install", folder).output
    assert models.required_network(other) == 2
    assert not models.is_installed(TINY_MODEL)
    leafgui("other", "remove")
    with pytest.raises(LeafguiError, match="leafgui other download"):
        models.required_network(other)
