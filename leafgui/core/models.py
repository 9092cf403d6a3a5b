"""The optional models. Their commands, their dialog and their downloads follow these records."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from leafgui.core.appearance.network import Network

N = TypeVar("N")


@dataclass(frozen=True)
class ModelFile:
    name: str
    size_bytes: int
    sha256: str


@dataclass(frozen=True)
class Model(Generic[N]):
    """One revision of a repository on Hugging Face.

    `key` names its command and its folder. `load` is given the bytes of each of its `files`,
    and returns the network, or raises `ValueError` if they are damaged.
    """

    key: str
    title: str
    purpose: str
    repository: str
    revision: str
    files: tuple[ModelFile, ...]
    load: Callable[..., N]

    @property
    def size_mb(self) -> int:
        return round(sum(file.size_bytes for file in self.files) / 10**6)


def _appearance_network(weights: bytes) -> "Network":
    # Every command reads the records, and few run a network.
    from safetensors import SafetensorError
    from safetensors.numpy import load

    from leafgui.core.appearance.network import Network

    try:
        return Network(load(weights))
    except (SafetensorError, KeyError) as error:
        raise ValueError(error) from error


APPEARANCE_MODEL = Model(
    key="appearance",
    title="appearance model",
    purpose="Compares leaves in colour by their colour, texture and veins.",
    repository="facebook/dinov2-small",
    revision="ed25f3a31f01632728cabb09d1542f84ab7b0056",
    files=(
        ModelFile(
            "model.safetensors",
            88_249_960,
            "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
        ),
    ),
    load=_appearance_network,
)

MODELS: dict[str, Model[Any]] = {model.key: model for model in (APPEARANCE_MODEL,)}
