"""What a page's result was made from, which tells when it must be made again."""

import hashlib
import json
from dataclasses import dataclass
from typing import Generic, TypeVar

from leafgui.core.work.recipe import METHODS
from leafgui.core.work.work import Work
from leafgui.storage.models import is_installed
from leafgui.storage.work.keys import PageKey
from leafgui.storage.work.recipes import work_record

T = TypeVar("T")


def finding_models() -> tuple[str, ...]:
    """The installed models that bear on which leaves are found, for results to be tagged with."""
    used = (method.model for method in METHODS.values())
    return tuple(f"{model.key} {model.version}" for model in used if model and is_installed(model))


def made_with(work: Work, *others: object) -> str:
    """A digest of all that a page's cached record depends on, but for its file."""
    return hashlib.sha256(json.dumps([work_record(work), *others]).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Basis:
    """What a page's summary is made from. `known` is None until the window has read its work."""

    fingerprint: str | None
    known: tuple[PageKey, Work] | None
    models: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReviewedPage(Generic[T]):
    basis: Basis
    summary: T


def is_stale(reviewed: ReviewedPage[T] | None, now: Basis) -> bool:
    """Whether a page must be gone through, for the first time or again."""
    return reviewed is None or reviewed.basis != now
