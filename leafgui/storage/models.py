"""Getting, keeping and loading the optional models."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from leafgui import LeafguiError
from leafgui.core.models import MODELS, Model
from leafgui.core.task import Task
from leafgui.storage import downloads
from leafgui.storage.files import user_folder

N = TypeVar("N")

_loading = Lock()


def folder_of(model: Model[Any]) -> Path:
    return user_folder() / model.key


def is_installed(model: Model[Any]) -> bool:
    return all(path.is_file() for path in _paths(model))


def installed_network(model: Model[N]) -> N | None:
    """The network, read once for each installation; None if there is none."""
    paths = _paths(model)
    try:
        with _loading:
            stamps = tuple((each.st_mtime_ns, each.st_size) for each in map(Path.stat, paths))
            network: N = _load(model.load, paths, stamps)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise LeafguiError(f"Cannot read {folder_of(model)}: {error.strerror or error}.") from error
    except ValueError as error:
        raise LeafguiError(
            f"The {model.title} in {folder_of(model)} is damaged. Download it again, or remove it."
        ) from error
    return network


def required_network(model: Model[N]) -> N:
    if (network := installed_network(model)) is None:
        raise LeafguiError(
            f"The {model.title} is not installed. Get it with: leafgui {model.key} download"
        )
    return network


def download(model: Model[Any], task: Task) -> None:
    """Install the model from Hugging Face. Progress counts bytes."""
    # `hf_hub_download` would describe this computer to the server, and could be cancelled only
    # every 10 MB.
    from huggingface_hub import constants, hf_hub_url

    step, timeout = f"Downloading the {model.title}", constants.HF_HUB_DOWNLOAD_TIMEOUT
    try:
        if constants.HF_HUB_OFFLINE:
            raise downloads.DownloadError("HF_HUB_OFFLINE is set.")
        for file, path in zip(model.files, _paths(model), strict=True):
            address = hf_hub_url(model.repository, file.name, revision=model.revision)
            downloads.download(address, path, step, task, file, timeout)
    except downloads.DownloadError as error:
        raise LeafguiError(
            f"Cannot download the {model.title}. {error} Try again, or install it from a folder."
        ) from error


def install_from(model: Model[Any], folder: Path, task: Task) -> None:
    """Install the model from a folder that holds its files."""
    for file, path in zip(model.files, _paths(model), strict=True):
        downloads.copy(folder / file.name, path, f"Copying the {model.title}", task, file)


def remove(model: Model[Any]) -> None:
    for path in _paths(model):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise LeafguiError(f"Cannot remove {path}: {error.strerror or error}.") from error
    _load.cache_clear()


def _paths(model: Model[Any]) -> tuple[Path, ...]:
    return tuple(folder_of(model) / file.name for file in model.files)


@lru_cache(maxsize=len(MODELS))
def _load(load: Callable[..., Any], paths: tuple[Path, ...], _stamps: object) -> Any:
    return load(*map(Path.read_bytes, paths))
