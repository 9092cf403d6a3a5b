"""Pages as the user has corrected and named them."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.picture import Picture
from leafgui.core.recognition.verdict import Verdict
from leafgui.core.task import Task
from leafgui.core.work import Work, texts_of
from leafgui.storage.images import sha256
from leafgui.storage.recipes import work_record
from leafgui.storage.results import read_result, write_result
from leafgui.storage.sources import PictureFile
from leafgui.storage.work import PageKey, read_work
from leafgui.workflows.identify import Identification, Identifier
from leafgui.workflows.pages import Outcome, Page
from leafgui.workflows.records import Record, page_record


def key_of(page: Page) -> PageKey:
    try:
        status = page.file.path.stat()
    except OSError:
        return PageKey(sha256(page.file), page.number)  # Which names the cause.
    stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
    return PageKey(_sha256_at(page.file, stamp), page.number)


@lru_cache(maxsize=50_000)
def _sha256_at(file: PictureFile, stamp: tuple[int, ...]) -> str:
    """A PDF of 500 pages is hashed once, and not for each."""
    return sha256(file)


def saved_work(page: Page, newer: Mapping[PageKey, Work] | None = None) -> Work:
    """The work on a page; `newer` holds what may not have reached the disk yet."""
    key = key_of(page)
    return newer[key] if newer and key in newer else read_work(key)


def names_of(analysis: Analysis, work: Work) -> tuple[str | None, ...]:
    return tuple(texts_of([leaf.tissue for leaf in analysis.leaves], work.names))


@dataclass(frozen=True)
class Reviewer:
    """Identifies pages by `work_of` each. With `remember`, records are cached between runs."""

    identifier: Identifier
    work_of: Callable[[Page], Work] = saved_work
    remember: bool = False
    pool: bool = False

    def identify(self, page: Page, task: Task) -> tuple[Picture, Identification]:
        picture = page.load()
        return picture, self._identify(picture, self.work_of(page), task)

    def record(self, page: Page, task: Task) -> Record:
        work = self.work_of(page)
        if self.remember and (known := read_result(key_of(page), self._made_with(work))):
            return known | {"file": str(page.file)}
        return self.keep(page, work, self._identify(page.load(), work, task))

    def keep(self, page: Page, work: Work, found: Identification) -> Record:
        """The record of what was found with this work."""
        record = page_record(str(page.file), Outcome(page, found))
        if self.remember:
            write_result(key_of(page), self._made_with(work), record)
        return record

    def _identify(self, picture: Picture, work: Work, task: Task) -> Identification:
        analysis = analyse(picture, work.recipe)
        if self.pool and (cutouts := [leaf.cutout for leaf in analysis.leaves]):
            answers = (self.identifier.answer(*cutouts),) * len(cutouts)
        else:
            answers = self.identifier.answers(analysis, task)
        return Identification(analysis, answers, names_of(analysis, work))

    def _made_with(self, work: Work) -> str:
        ways = [work_record(work), self.identifier.fingerprint, self.pool]
        return hashlib.sha256(json.dumps(ways).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Summary:
    """What the list of pictures shows of a page. A named leaf is no longer in doubt."""

    leaves: int
    unnamed: int
    flagged: bool
    unsure: bool
    species: tuple[str, ...]

    @classmethod
    def of(cls, record: Record) -> "Summary":
        leaves = record["leaves"]
        unnamed = [leaf for leaf in leaves if not leaf["confirmed_name"]]
        return cls(
            len(leaves),
            len(unnamed),
            flagged=not leaves or any(leaf["flags"] for leaf in unnamed),
            unsure=any(leaf["verdict"] in (Verdict.UNSURE, Verdict.UNKNOWN) for leaf in unnamed),
            species=tuple(dict.fromkeys(filter(None, map(_likeliest, leaves)))),
        )


def _likeliest(leaf: Record) -> str | None:
    guessed = leaf["matches"] and leaf["verdict"] != Verdict.UNKNOWN
    return leaf["confirmed_name"] or (leaf["matches"][0]["species"] if guessed else None)
