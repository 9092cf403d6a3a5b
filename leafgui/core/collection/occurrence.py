"""The lasting identifiers of leaves, which users publish and which must therefore never change."""

import json
from collections.abc import Sequence
from uuid import UUID, uuid5

_NAMESPACE = UUID("6f0c1d0e-52b7-4a53-9a0c-3f1e8d7b64a2")


def occurrence_id(
    key: str | None, sha256: str, page: int, bbox: Sequence[int], copy: int = 1
) -> str:
    """`key` is a specimen's first key. `copy` tells apart the leaves of identical files."""
    leaf = uuid5(_NAMESPACE, json.dumps([key, sha256, page, *bbox]))
    return uuid5(leaf, str(copy)).urn
