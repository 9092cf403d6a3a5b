"""Pages as the user has corrected and named them."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Generic, Protocol, TypeVar

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.picture import Picture
from leafgui.core.recognition.verdict import Verdict
from leafgui.core.segmentation.flags import LEAF_LEFT_OUT, NO_LEAF
from leafgui.core.segmentation.method import SPECK
from leafgui.core.shape.doubts import MEASURING_DOUBTS
from leafgui.core.task import Task
from leafgui.core.work.recipe import METHODS
from leafgui.core.work.work import Work, texts_of
from leafgui.storage.images.loader import sha256
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.models import installed_network, is_installed
from leafgui.storage.work.keys import Load, PageKey
from leafgui.storage.work.recipes import work_record
from leafgui.storage.work.results import read_result, write_result
from leafgui.storage.work.store import has_work, read_work
from leafgui.workflows.identify.identify import Identification, Identifier
from leafgui.workflows.identify.pooling import answer_together
from leafgui.workflows.identify.records import Record, page_record
from leafgui.workflows.pages.pages import Outcome, Page

T = TypeVar("T")


class WorkOf(Protocol):
    """Gives a page's work. A caller that needs the picture too lends `load`, to decode it once."""

    def __call__(self, page: Page, load: Load | None = None) -> Work: ...


def key_of(page: Page) -> PageKey:
    """It costs no decoding until its `pixels` are asked for."""
    try:
        status = page.file.path.stat()
    except OSError:
        return PageKey(sha256(page.file), page.number, page.file)  # Which names the cause.
    stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
    return PageKey(_sha256_at(page.file, stamp), page.number, page.file)


@lru_cache(maxsize=50_000)
def _sha256_at(file: PictureFile, stamp: tuple[int, ...]) -> str:
    """A PDF of 500 pages is hashed once, and not for each."""
    return sha256(file)


def saved_work(page: Page, load: Load | None = None) -> Work:
    return read_work(key_of(page), load) if has_work() else Work()


def finding_models() -> tuple[str, ...]:
    """The installed models that bear on which leaves are found, for results to be tagged with."""
    used = (method.model for method in METHODS.values())
    return tuple(f"{model.key} {model.version}" for model in used if model and is_installed(model))


def made_with(work: Work, *others: object) -> str:
    """A digest of all that a page's cached record depends on, but for its file."""
    return hashlib.sha256(json.dumps([work_record(work), *others]).encode()).hexdigest()


def names_of(analysis: Analysis, work: Work) -> tuple[str | None, ...]:
    return tuple(texts_of([leaf.tissue for leaf in analysis.leaves], work.names))


@dataclass(frozen=True)
class Reviewer:
    """Identifies pages by `work_of` each. With `remember`, records are cached between runs.

    `on_analysis` hears, on any thread, of each page that it works out afresh.
    """

    identifier: Identifier
    work_of: WorkOf = saved_work
    remember: bool = False
    pool: bool = False
    on_analysis: Callable[[Analysis], None] | None = None
    models: tuple[str, ...] = field(default_factory=finding_models)

    def identify(self, page: Page, task: Task) -> tuple[Picture, Identification]:
        picture = page.load()
        return picture, self._identify(picture, self.work_of(page, lambda: picture), task)

    def record(self, page: Page, task: Task) -> Record:
        @cache
        def load() -> Picture:
            return page.load()

        key = key_of(page)
        work = self.work_of(page, load)
        if self.remember and (known := read_result(key.name, self._made_with(work))):
            return known | {"file": str(page.file)}
        return self.keep(page, key, work, self._identify(load(), work, task))

    def keep(self, page: Page, key: PageKey, work: Work, found: Identification) -> Record:
        """The record of what was found with this work. `key` is the file's when it was loaded."""
        record = page_record(str(page.file), Outcome(page, found))
        if self.remember:
            write_result(key.name, self._made_with(work), record)
        return record

    def _identify(self, picture: Picture, work: Work, task: Task) -> Identification:
        analysis = analyse(picture, work.recipe, None, installed_network)
        if self.pool and len(analysis.leaves) > 1:
            answers = (answer_together(self.identifier, analysis.leaves),) * len(analysis.leaves)
        else:
            answers = self.identifier.answers(analysis, task)
        if self.on_analysis:
            self.on_analysis(analysis)
        scene = None
        if analysis.scene:
            scene = answers[0] if answers else self.identifier.answer(scene=analysis.scene)
        return Identification(analysis, answers, names_of(analysis, work), scene)

    def _made_with(self, work: Work) -> str:
        return made_with(work, self.identifier.fingerprint, self.pool, self.models)


@dataclass(frozen=True, slots=True)
class Summary:
    """What the list of pictures shows of a page. A named leaf is no longer in doubt."""

    leaves: int
    unnamed: int
    flagged: bool
    unsure: bool
    species: tuple[str, ...]
    left_out: int = 0
    """How many objects were left out, not counting specks."""
    scaled: bool = False

    @classmethod
    def of(cls, record: Record) -> "Summary":
        leaves = record["leaves"]
        unnamed = [leaf for leaf in leaves if not leaf["confirmed_name"]]
        # Naming the leaves settles every doubt about them, but none about what is missing.
        doubts = [flag for flag in record["flags"] if unnamed or flag in (NO_LEAF, LEAF_LEFT_OUT)]
        doubts += {flag for leaf in unnamed for flag in leaf["flags"]} - MEASURING_DOUBTS
        scene = [record["scene"]] if not leaves and record["scene"] else []
        verdicts = {each["verdict"] for each in unnamed or scene}
        return cls(
            len(leaves),
            len(unnamed),
            flagged=bool(doubts),
            unsure=bool(verdicts & {Verdict.UNSURE, Verdict.UNKNOWN}),
            species=tuple(dict.fromkeys(filter(None, map(_likeliest, leaves or scene)))),
            left_out=sum(
                each["reason"] != SPECK or each["may_be_leaf"] for each in record["left_out"]
            ),
            scaled=bool(record["mm_per_px"]),
        )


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


def _likeliest(answer: Record) -> str | None:
    """Of a leaf's record, or a scene's."""
    guessed = answer["matches"] and answer["verdict"] != Verdict.UNKNOWN
    return answer.get("confirmed_name") or (answer["matches"][0]["species"] if guessed else None)
