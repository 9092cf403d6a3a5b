"""Getting, keeping and loading the weights of the appearance model."""

import hashlib
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock

from leafgui import LeafguiError
from leafgui.core.appearance.network import Network
from leafgui.core.task import Task
from leafgui.storage.downloads import DownloadError, fetching
from leafgui.storage.files import replacing, user_folder

REPOSITORY = "facebook/dinov2-small"
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
FILE_NAME = "model.safetensors"
SIZE_BYTES = 88_249_960
SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"

_CHUNK_BYTES = 1 << 18
_loading = Lock()


def model_folder() -> Path:
    return user_folder() / "appearance"


def is_installed() -> bool:
    return (model_folder() / FILE_NAME).is_file()


def installed_network() -> Network | None:
    """The network, read once for each installation; None if there is none."""
    path = model_folder() / FILE_NAME
    try:
        with _loading:
            status = path.stat()
            return _load(path, (status.st_mtime_ns, status.st_size))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise _unreadable(path, error) from error


def download(task: Task) -> None:
    """Install the model from Hugging Face. Progress counts bytes."""
    with closing(_fetch()) as chunks:
        _install(chunks, "The download", "Downloading the appearance model", task)


def install_from(folder: Path, task: Task) -> None:
    """Install the model from a folder that holds its `model.safetensors`."""
    path = folder / FILE_NAME
    with closing(_read(path)) as chunks:
        _install(chunks, str(path), "Copying the appearance model", task)


def remove() -> None:
    path = model_folder() / FILE_NAME
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise LeafguiError(f"Cannot remove {path}: {error.strerror or error}.") from error
    _load.cache_clear()


@lru_cache(maxsize=1)
def _load(path: Path, _stamp: tuple[int, int]) -> Network:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        return Network(load_file(path))
    except (SafetensorError, KeyError, ValueError) as error:
        raise LeafguiError(
            f"The appearance model in {path.parent} is damaged. Download it again, or remove it."
        ) from error


def _install(chunks: Iterable[bytes], source: str, step: str, task: Task) -> None:
    task.report(step, 0, SIZE_BYTES)
    digest, done = hashlib.sha256(), 0
    with replacing(model_folder() / FILE_NAME) as file:
        for chunk in chunks:
            digest.update(chunk)
            done += file.write(chunk)
            if done > SIZE_BYTES:
                break
            task.report(step, done, SIZE_BYTES)
        if digest.hexdigest() != SHA256:
            raise LeafguiError(
                f"{source} is not the {REPOSITORY} model that Leafgui needs: its checksum differs."
            )


def _fetch() -> Generator[bytes, None, None]:
    # `hf_hub_download` would describe this computer to the server, and could be cancelled only
    # every 10 MB.
    from huggingface_hub import constants, hf_hub_url

    if constants.HF_HUB_OFFLINE:
        raise _not_downloaded("HF_HUB_OFFLINE is set.")
    url = hf_hub_url(REPOSITORY, FILE_NAME, revision=REVISION)
    try:
        with fetching(url, constants.HF_HUB_DOWNLOAD_TIMEOUT) as reply:
            yield from reply.iter_bytes(_CHUNK_BYTES)
    except DownloadError as error:
        raise _not_downloaded(str(error)) from error


def _read(path: Path) -> Generator[bytes, None, None]:
    try:
        with path.open("rb") as file:
            yield from iter(partial(file.read, _CHUNK_BYTES), b"")
    except OSError as error:
        raise _unreadable(path, error) from error


def _not_downloaded(cause: str) -> LeafguiError:
    return LeafguiError(
        f"Cannot download the appearance model. {cause} Try again, or install it from a folder."
    )


def _unreadable(path: Path, error: OSError) -> LeafguiError:
    return LeafguiError(f"Cannot read {path}: {error.strerror or error}.")
