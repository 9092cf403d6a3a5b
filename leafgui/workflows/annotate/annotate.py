"""From a picture to regions with keywords."""

import re
from dataclasses import dataclass
from typing import Any

from leafgui.core.analysis import analyse, leaf_of, segment
from leafgui.core.corrections.ignoring import IGNORED
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.segmentation import method
from leafgui.core.segmentation.method import Segmentation
from leafgui.core.shape.terms import Keyword
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work, texts_of
from leafgui.workflows.annotate.vocabulary import Example, Labeller

LEAF_PAGE = "leaf-page"
_LEAF = "leaf"
_WHOLE = Recipe(keep_stalks=True)
_NAMED = (method.RULER, method.COLOUR_CARD, method.LABEL)
_NO_OBJECTS = (method.SPECK, method.SHADOW, method.PAGE_EDGE, IGNORED)


@dataclass(frozen=True, eq=False)
class Annotation:
    """A region's keywords, best first, and whether the user typed them."""

    region: Region
    keywords: tuple[Keyword, ...]
    typed: bool = False

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(keyword.word for keyword in self.keywords)

    def record(self) -> dict[str, Any]:
        return {
            "bbox": list(self.region.bbox),
            "area_px": self.region.area_px,
            "keywords": [{**vars(each), "reason": each.reason or None} for each in self.keywords],
            "typed": self.typed,
        }


class Annotator:
    """A vocabulary, loaded and ready. It never changes, so threads may share it."""

    def __init__(self, vocabulary: str = LEAF_PAGE, descriptor: str | None = None) -> None:
        by_rule = vocabulary.casefold().replace(" ", "-") == LEAF_PAGE
        self._labeller = None if by_rule else Labeller(vocabulary, descriptor)
        self.title = self._labeller.title if self._labeller else "Leaf page"
        self.method = self._labeller.method if self._labeller else Recipe().method

    def annotate(self, picture: Picture, work: Work, task: Task) -> tuple[Annotation, ...]:
        """The largest region first."""
        kinds = self._objects(picture, work)
        regions = list(kinds)
        annotations = []
        for region, text in zip(regions, texts_of(regions, work.keywords), strict=True):
            task.check()
            if text is not None:
                keywords = tuple(Keyword(word, reason="You typed it.") for word in words_in(text))
            elif self._labeller:
                keywords = self._labeller.keywords(leaf_of(picture, region, _WHOLE).cutout)
            elif kinds[region] == _LEAF:
                keywords = (Keyword(_LEAF), *leaf_of(picture, region, work.recipe).terms)
            else:
                keywords = (Keyword(kinds[region]),)
            annotations.append(Annotation(region, keywords, text is not None))
        return tuple(annotations)

    def examples(self, picture: Picture, work: Work, group: str) -> list[Example]:
        """The regions whose keywords the user typed."""
        regions = list(self._objects(picture, work))
        return [
            Example(leaf_of(picture, region, _WHOLE).cutout, words_in(text), group)
            for region, text in zip(regions, texts_of(regions, work.keywords), strict=True)
            if text
        ]

    def _objects(self, picture: Picture, work: Work) -> dict[Region, str]:
        """Each region with its kind. A merged one has the kind of its largest part."""
        if self.method == Recipe().method:
            found = analyse(picture, work.recipe).segmentation
        else:
            found = segment(picture, Recipe(self.method))
        kinds = dict.fromkeys(found.leaves, _LEAF) | {
            reject.region: reject.reason if reject.reason in _NAMED else method.OTHER
            for reject in found.rejects
            if reject.reason not in _NO_OBJECTS or reject.may_be_leaf
        }
        merged = Segmentation(tuple(kinds))
        for merge in work.merges:
            merged = merge.apply(merged, picture)
        return {
            region: kinds.get(region) or kinds[max(kinds, key=region.overlap_px)]
            for region in sorted(merged.leaves, key=lambda region: -region.area_px)
        }


def words_in(text: str) -> tuple[str, ...]:
    """Keywords as people type them: between commas or semicolons, in any letter case."""
    words = (" ".join(word.lower().split()) for word in re.split("[,;]", text))
    return tuple(dict.fromkeys(filter(None, words)))
