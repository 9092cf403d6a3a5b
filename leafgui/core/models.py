"""The optional models. Their commands, their dialog and their downloads follow these records."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from leafgui import LeafguiError
from leafgui.core.appearance.dinov2 import dinov2_graph
from leafgui.core.appearance.network import Network
from leafgui.core.arrays import Array
from leafgui.core.tracer.decoder import decoder_graph
from leafgui.core.tracer.encoder import encoder_graph
from leafgui.core.tracer.network import Tracer

N = TypeVar("N")


@dataclass(frozen=True)
class ModelFile:
    name: str
    size_bytes: int
    sha256: str


@dataclass(frozen=True)
class Model(Generic[N]):
    """One revision of a repository on Hugging Face.

    `key` names its command and its folder. `graphs` turns the tensors in its `files` into ONNX
    graphs, which are cached: raise `version` when they change. `network` is given each graph,
    ready to run. It has `all_cores` if one run takes long enough to keep the user waiting.
    """

    key: str
    title: str
    purpose: str
    repository: str
    revision: str
    files: tuple[ModelFile, ...]
    version: int
    graphs: Callable[[Mapping[str, Array]], Sequence[bytes]]
    network: Callable[..., N]
    all_cores: bool = False

    @property
    def size_mb(self) -> int:
        return round(sum(file.size_bytes for file in self.files) / 10**6)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process has the same records, and finds this one by its key."""
        return _model_of, (self.key,)

    def missing(self) -> LeafguiError:
        return LeafguiError(
            f"The {self.title} is not installed. Get it with: leafgui {self.key} download"
        )


Networks: TypeAlias = Callable[[Model[Any]], Any]
"""Gives a model's network, or None if it is not to be had."""


def no_networks(model: Model[Any]) -> None:
    """For work whose results must be the same on every computer."""


APPEARANCE_MODEL = Model(
    key="appearance",
    title="appearance model",
    purpose="Names leaves in colour by their veins and texture as well as their outline.",
    repository="facebook/dinov2-small",
    revision="ed25f3a31f01632728cabb09d1542f84ab7b0056",
    files=(
        ModelFile(
            "model.safetensors",
            88_249_960,
            "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
        ),
    ),
    version=3,
    graphs=lambda weights: [dinov2_graph(weights)],
    network=Network,
)

TRACER_MODEL = Model(
    key="tracer",
    title="tracer",
    purpose="Outlines a leaf on any background, such as a tree or the ground, from one click.",
    repository="facebook/sam2.1-hiera-tiny",
    revision="de431c4043854a71d8101e17995dfe596bf101a5",
    files=(
        ModelFile(
            "model.safetensors",
            155_908_064,
            "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7",
        ),
    ),
    version=2,
    graphs=lambda weights: [encoder_graph(weights), decoder_graph(weights)],
    network=Tracer,
    all_cores=True,
)

MODELS: dict[str, Model[Any]] = {model.key: model for model in (APPEARANCE_MODEL, TRACER_MODEL)}


def _model_of(key: str) -> Model[Any]:
    return MODELS[key]
