"""Getting, keeping and loading the optional models.

The folder app may carry a model. A copy in the user's folder comes before it, and nothing is ever
written or removed in the app's folder, which may be shared and read-only.
"""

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
from leafgui.runtime import require_main_process
from leafgui.storage import downloads, runtime
from leafgui.storage.archive import ArchiveFormat
from leafgui.storage.files import user_folder
from leafgui.storage.resources import resource

N = TypeVar("N")

_GRAPHS = ArchiveFormat("cache of graphs", version=1, compress=False)
_loading = Lock()


def folder_of(model: Model[Any]) -> Path:
    """Where the model is read from, or else where it would be installed."""
    return _carried_folder(model) if is_carried(model) else _own_folder(model)


def is_installed(model: Model[Any]) -> bool:
    return _holds(folder_of(model), model)


def is_carried(model: Model[Any]) -> bool:
    """Whether the copy in use is the one that came with the app."""
    return _holds(_carried_folder(model), model) and not _holds(_own_folder(model), model)


def installed_network(model: Model[N]) -> N | None:
    """The network, read once for each installation; None if there is none."""
    folder = folder_of(model)
    paths = _paths(model, folder)
    try:
        with _loading:
            stamps = tuple((each.st_mtime_ns, each.st_size) for each in map(Path.stat, paths))
            network: N = _load(model, paths, stamps)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise LeafguiError(f"Cannot read {folder}: {error.strerror or error}.") from error
    except ValueError as error:
        advice = "Install the app again" if is_carried(model) else "Download it again, or remove it"
        raise LeafguiError(f"The {model.title} in {folder} is damaged. {advice}.") from error
    return network


def required_network(model: Model[N]) -> N:
    if (network := installed_network(model)) is None:
        raise model.missing()
    return network


def download(model: Model[Any], task: Task, into: Path | None = None) -> None:
    """Install the model from Hugging Face, for the user or `into` a folder. Progress is bytes."""
    # `hf_hub_download` would describe this computer to the server, and could be cancelled only
    # every 10 MB.
    from huggingface_hub import constants, hf_hub_url

    step, timeout = f"Downloading the {model.title}", constants.HF_HUB_DOWNLOAD_TIMEOUT
    try:
        if constants.HF_HUB_OFFLINE:
            raise downloads.DownloadError("HF_HUB_OFFLINE is set.")
        for file, path in zip(model.files, _paths(model, into or _own_folder(model)), strict=True):
            address = hf_hub_url(model.repository, file.name, revision=model.revision)
            downloads.download(address, path, step, task, file, timeout)
    except downloads.DownloadError as error:
        raise LeafguiError(
            f"Cannot download the {model.title}. {error} Try again, or install it from a folder."
        ) from error


def install_from(model: Model[Any], folder: Path, task: Task, into: Path | None = None) -> None:
    """As `download`, from a folder that holds the model's files."""
    for file, path in zip(model.files, _paths(model, into or _own_folder(model)), strict=True):
        downloads.copy(folder / file.name, path, f"Copying the {model.title}", task, file)


def remove(model: Model[Any]) -> None:
    """Delete the user's copy and cache. One that the app carries stays."""
    for path in (*_paths(model, _own_folder(model)), _graph_cache(model)):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise LeafguiError(f"Cannot remove {path}: {error.strerror or error}.") from error
    _load.cache_clear()


def _own_folder(model: Model[Any]) -> Path:
    return user_folder() / model.key


def _carried_folder(model: Model[Any]) -> Path:
    return resource("models") / model.key


def _holds(folder: Path, model: Model[Any]) -> bool:
    return all(path.is_file() for path in _paths(model, folder))


def _paths(model: Model[Any], folder: Path) -> tuple[Path, ...]:
    return tuple(folder / file.name for file in model.files)


def _graph_cache(model: Model[Any]) -> Path:
    return user_folder() / "cache" / f"{model.key}-graphs.npz"


@lru_cache(maxsize=len(MODELS))
def _load(model: Model[Any], paths: tuple[Path, ...], stamps: object) -> Any:
    """Writing the graphs takes several times as long as reading them back."""
    require_main_process()  # One copy of a model is enough.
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
