"""A small stand-in for the appearance model, and a picture to show it."""

import hashlib
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
from safetensors.numpy import save

from leafgui.core.models import APPEARANCE_MODEL, MODELS, ModelFile
from leafgui.storage import models
from leafgui.workflows.guide import members
from leafgui.workflows.identify import describer


def veined_leaf():
    """Drawn in whole numbers, so that it is the same with every version of every library."""
    y, x = np.mgrid[:224, :224]
    across = np.abs(x - 112)
    inside = across * 24_000 < (y - 12) * (212 - y) * (232 - y)
    veins = (across < 2) | ((y + across) % 24 < 2)
    leaf = np.dstack([30 + y // 4, 90 + x // 4, 20 + across]) + 45 * veins[..., None]
    return np.where((inside & (y < 212))[..., None], leaf, 255).astype(np.uint8)


def tiny_weights(seed=0, width=384):
    """Random weights for a network of one block, which gives as many numbers as the real one."""
    attending = {
        f"attention.attention.{part}": (width, width) for part in ("query", "key", "value")
    }
    block = attending | {
        "attention.output.dense": (width, width),
        "mlp.fc1": (8, width),
        "mlp.fc2": (width, 8),
        "norm1": (width,),
        "norm2": (width,),
    }
    layers = {f"encoder.layer.0.{name}": shape for name, shape in block.items()} | {
        "embeddings.patch_embeddings.projection": (width, 3, 14, 14),
        "layernorm": (width,),
    }
    shapes = {
        "embeddings.cls_token": (1, 1, width),
        "embeddings.position_embeddings": (1, 1 + 5 * 5, width),
        "encoder.layer.0.layer_scale1.lambda1": (width,),
        "encoder.layer.0.layer_scale2.lambda1": (width,),
    }
    for name, shape in layers.items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    rng = np.random.default_rng(seed)
    return {name: rng.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}


TINY_FILE = save(tiny_weights())
TINY_MODEL = replace(
    APPEARANCE_MODEL,
    files=(ModelFile("model.safetensors", len(TINY_FILE), hashlib.sha256(TINY_FILE).hexdigest()),),
)


def use_tiny_model(monkeypatch):
    """The commands and the dialog will install `TINY_FILE` as the appearance model."""
    monkeypatch.setitem(MODELS, TINY_MODEL.key, TINY_MODEL)


def carry_tiny_model(monkeypatch, resources):
    """Lays out `resources` as in a folder app that carries the model, and gives its file."""
    monkeypatch.setattr(models, "resource", resources.joinpath)
    path = resources / "models" / TINY_MODEL.key / "model.safetensors"
    path.parent.mkdir(parents=True)
    path.write_bytes(TINY_FILE)
    return path


def watch_network(monkeypatch):
    """Installs a stand-in for the network, and lists the leaves that it has seen."""
    seen = []

    def embed_leaf(portrait):
        seen.append(portrait)
        covered = cv2.resize(portrait.cover, (24, 32), interpolation=cv2.INTER_AREA)
        return np.append(covered, portrait.colour)

    def embed_object(cutout):
        seen.append(cutout)
        return np.array([cutout.mask.mean(), *cutout.rgb[cutout.mask].mean(axis=0) / 255])

    def embed_scene(scene):
        seen.append(scene)
        return np.concatenate([view.mean(axis=(0, 1)) for view in scene.views])

    network = SimpleNamespace(
        embed_leaf=embed_leaf, embed_object=embed_object, embed_scene=embed_scene
    )
    for module in (models, describer, members):
        monkeypatch.setattr(module, "installed_network", lambda _: network)
    return seen
