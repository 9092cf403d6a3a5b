"""Which sample each page belongs to."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal, TypeAlias

from leafgui.workflows.measure.masses import Masses
from leafgui.workflows.measure.measuring import MeasuredPage

IdSource: TypeAlias = Literal["name", "folder", "code"]

_PART, _GAP = r"[^_\s-]+", r"[_\s-]+"


@dataclass(frozen=True)
class SampleRule:
    """The id is the first group of `pattern` in the `source`, or its whole match, or all of it."""

    source: IdSource = "name"
    pattern: re.Pattern[str] | None = None

    def sample_of(self, measured: MeasuredPage) -> str | None:
        """An id that the user typed overrules the rule."""
        return measured.record["sample"] or self.found_on(measured)

    def found_on(self, measured: MeasuredPage) -> str | None:
        found = [each for each in map(self._id_in, self._texts(measured)) if each]
        if self.source == "code" and len(set(found)) > 1:
            return None  # Nothing says which of them is the sample's.
        return found[0] if found else None

    def _texts(self, measured: MeasuredPage) -> Sequence[str]:
        file = measured.page.file
        if self.source == "code":
            return measured.record["codes"] or ()
        if self.source == "folder":
            return [PurePath(file.path.absolute(), file.member or "").parent.name]
        return PurePath(file.name).stem, file.name

    def _id_in(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text)
        if self.pattern:
            found = self.pattern.search(text)
            text = (found and found[min(self.pattern.groups, 1)]) or ""
        return text.strip()


def _in_name(pattern: str) -> SampleRule:
    return SampleRule("name", re.compile(pattern))


# So that no one need write a pattern. Underscores, hyphens and spaces divide a name into parts.
READY_RULES = {
    "File name": SampleRule(),
    "Without last part": _in_name(rf"^(.+?)(?:{_GAP}{_PART})?$"),
    "Without last letter": _in_name(r"^(.+?)(?:(?<=\d)[A-Za-z])?$"),
    "First part": _in_name(_PART),
    "First two parts": _in_name(rf"{_PART}(?:{_GAP}{_PART})?"),
    "Last part": _in_name(rf"{_PART}$"),
    "Folder": SampleRule("folder"),
    "QR or bar code": SampleRule("code"),
}


def usual_rule(pages: Sequence[MeasuredPage]) -> SampleRule:
    """Only a photo sheet's code is taken unasked, since any other may be a ruler's or a shop's."""
    is_coded = any(each.record["on_sheet"] and each.record["codes"] for each in pages)
    return SampleRule("code" if is_coded else "name")


def best_rule(pages: Sequence[MeasuredPage], masses: Masses | None) -> SampleRule:
    """The usual rule, unless a ready one finds a row of the table for more pages."""
    if not masses:
        return usual_rule(pages)

    def pages_matched(rule: SampleRule) -> int:
        ids = list(filter(None, map(rule.sample_of, pages)))
        rows = masses.rows_for(ids)
        return sum(each in rows for each in ids)

    return max([usual_rule(pages), *READY_RULES.values()], key=pages_matched)
