"""Getting, keeping and loading the optional models."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from leafgui import LeafguiError
from leafgui.core.models import MODELS, Model
from leafgui.core.task import Task
from leafgui.storage import downloads, runtime
from leafgui.storage.archive import ArchiveFormat
from leafgui.storage.files import user_folder

N = TypeVar("N")

_GRAPHS = ArchiveFormat("cache of graphs", version=1, compress=False)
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
            network: N = _load(model, paths, stamps)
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
        raise model.missing()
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
    for path in (*_paths(model), _graph_cache(model)):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise LeafguiError(f"Cannot remove {path}: {error.strerror or error}.") from error
    _load.cache_clear()


def _paths(model: Model[Any]) -> tuple[Path, ...]:
    return tuple(folder_of(model) / file.name for file in model.files)


def _graph_cache(model: Model[Any]) -> Path:
    return user_folder() / "cache" / f"{model.key}-graphs.npz"


@lru_cache(maxsize=len(MODELS))
def _load(model: Model[Any], paths: tuple[Path, ...], stamps: object) -> Any:
    """Writing the graphs takes several times as long as reading them back."""
    header = {"made_from": repr((model.version, stamps))}
    graphs: Sequence[bytes] = ()
    with suppress(LeafguiError):
        stored, arrays = _GRAPHS.read(_graph_cache(model))
        if header.items() <= stored.items():
            graphs = [each.tobytes() for each in arrays.values()]
    if not graphs:
        graphs = _graphs_from(model, paths)
        arrays = {f"graph {n}": np.frombuffer(each, np.uint8) for n, each in enumerate(graphs)}
        with suppress(LeafguiError):
            _GRAPHS.write(_graph_cache(model), header, arrays)
    return model.network(*(runtime.start(graph, all_cores=model.all_cores) for graph in graphs))


def _graphs_from(model: Model[Any], paths: Sequence[Path]) -> Sequence[bytes]:
    from safetensors import SafetensorError
    from safetensors.numpy import load

    try:
        return model.graphs({k: v for path in paths for k, v in load(path.read_bytes()).items()})
    except (SafetensorError, KeyError) as error:
        raise ValueError(error) from error
