"""How a study's pictures were paired with masses, so that a restart can pair them again."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from leafgui.workflows.measure.masses import Masses
from leafgui.workflows.measure.samples import IdSource, SampleRule
from leafgui.workflows.pages.pages import Page

_VERSION = 1


@dataclass(frozen=True)
class Pairing:
    """The `table` of masses is read afresh, with the `answers` that the user gave about it."""

    files: frozenset[str] = frozenset()
    rule: SampleRule | None = None
    table: Path | None = None
    answers: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, pages: Iterable[Page], rule: SampleRule | None, masses: Masses | None) -> "Pairing":
        if masses:
            return cls(_files(pages), rule, masses.path.absolute(), masses.answers)
        return cls(_files(pages), rule) if rule else cls()

    def is_for(self, pages: Iterable[Page]) -> bool:
        """Another study's samples may have the same ids, but it has other pictures."""
        return not self.files.isdisjoint(_files(pages))

    def to_text(self) -> str:
        rule = self.rule
        return json.dumps(
            {
                "version": _VERSION,
                "files": sorted(self.files),
                "rule": rule and [rule.source, rule.pattern and rule.pattern.pattern],
                "table": self.table and str(self.table),
                "answers": dict(self.answers),
            }
        )

    @classmethod
    def from_text(cls, text: str) -> "Pairing":
        """Empty if the text is damaged or from a later release."""
        try:
            stored = json.loads(text)
            if stored["version"] != _VERSION:
                return cls()
            rule = stored["rule"] and _rule(*stored["rule"])
            table = stored["table"] and Path(stored["table"])
            return cls(frozenset(stored["files"]), rule, table, tuple(stored["answers"].items()))
        except (ValueError, TypeError, LookupError, AttributeError, re.error):
            return cls()


def _rule(source: IdSource, pattern: str | None) -> SampleRule:
    return SampleRule(source, None if pattern is None else re.compile(pattern))


def _files(pages: Iterable[Page]) -> frozenset[str]:
    return frozenset(str(page.file.path) for page in pages)
