"""The manual's sections, and searching them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from leafgui.storage.resources import manual_page

CONTENTS = "index.md"
_HEADING = re.compile(r"^#{1,4} (.+)$|^```.*(?:\n.*)*?\n```$", re.MULTILINE)
_LINK = re.compile(r"\[([^\]]*)\]\(([^)]*)\)")
_MARKUP = re.compile(r"!\[[^\]]*\]\([^)]*\)|[`*|]|-{3,}")
_BEFORE, _AFTER = 24, 90
_MOST_COUNTED = 5


@dataclass(frozen=True)
class ManualSection:
    page: str
    page_title: str
    title: str
    text: str

    @property
    def address(self) -> str:
        return f"{self.page}#{anchor(self.title)}"

    def excerpt(self, query: str) -> str:
        """The words around the first that was asked for."""
        places = [found.start() for word in _words(query) if (found := word.search(self.text))]
        place = min(places, default=0)
        start = self.text.rfind(" ", 0, max(place - _BEFORE, 0)) + 1
        return "…" * (start > 0) + self.text[start : place + _AFTER]


def anchor(heading: str) -> str:
    """As links name a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def manual_sections() -> list[ManualSection]:
    """In the order of the contents."""
    links = _LINK.findall(manual_page(CONTENTS).read_text("utf-8"))
    pages = dict.fromkeys(target for _, target in links if target.endswith(".md"))
    return [section for page in pages for section in _sections(page)]


def search_manual(query: str) -> list[ManualSection]:
    """The sections in which each word starts a word: first by their title, then by how often."""
    words = _words(query)

    def rank(section: ManualSection) -> tuple[int, int]:
        in_title = sum(bool(word.search(section.title)) for word in words)
        return -in_title, -sum(min(len(w.findall(section.text)), _MOST_COUNTED) for w in words)

    found = (s for s in manual_sections() if all(w.search(f"{s.title} {s.text}") for w in words))
    return sorted(found, key=rank)


def _words(query: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![^\W_]){re.escape(word)}", re.IGNORECASE) for word in query.split()]


def _sections(page: str) -> Iterator[ManualSection]:
    source = manual_page(page).read_text("utf-8")
    headings = [found for found in _HEADING.finditer(source) if found[1]]
    ends = [*(heading.start() for heading in headings[1:]), len(source)]
    for heading, end in zip(headings, ends, strict=True):
        text = _plain(source[heading.end() : end])
        yield ManualSection(page, _plain(headings[0][1]), _plain(heading[1]), text)


def _plain(markdown: str) -> str:
    return " ".join(_LINK.sub(r"\1", _MARKUP.sub("", markdown)).split())
