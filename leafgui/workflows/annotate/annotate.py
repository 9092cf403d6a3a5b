"""From a picture to regions with keywords."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from leafgui.core.analysis import Analysis, analyse, leaf_of
from leafgui.core.corrections.ignoring import IGNORED
from leafgui.core.geometry.region import Region
from leafgui.core.keywords.regions import OBJECTS, analyse_objects, cutout_of
from leafgui.core.keywords.vocabulary import KeywordGuess
from leafgui.core.picture import Picture
from leafgui.core.segmentation import method
from leafgui.core.segmentation.method import Segmentation
from leafgui.core.shape.terms import Keyword
from leafgui.core.task import Task
from leafgui.core.work.recipe import DEFAULT_METHOD, Recipe
from leafgui.core.work.work import Work, texts_of
from leafgui.workflows.annotate.vocabulary import Example, Labeller

LEAF_PAGE = "leaf-page"
_LEAF = "leaf"
# The vocabularies that need no network, with their titles and how they find regions.
_UNTRAINED = {LEAF_PAGE: ("Leaf page", DEFAULT_METHOD), OBJECTS: ("Any objects", OBJECTS)}
_NAMED = (method.RULER, method.COLOUR_CARD, method.LABEL)
_NO_OBJECTS = (method.SPECK, method.SHADOW, method.PAGE_EDGE, IGNORED)


@dataclass(frozen=True, eq=False)
class Annotation:
    """A region's keywords, best first, and whether the user typed them.

    One that a trained vocabulary refused has `guesses` in place of keywords.
    """

    region: Region
    keywords: tuple[Keyword, ...]
    typed: bool = False
    guesses: tuple[KeywordGuess, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(keyword.word for keyword in self.keywords)

    def record(self) -> dict[str, Any]:
        return {
            "bbox": list(self.region.bbox),
            "area_px": self.region.area_px,
            "keywords": [{**vars(each), "reason": each.reason or None} for each in self.keywords],
            "typed": self.typed,
            "guesses": [{**vars(each), "words": list(each.words)} for each in self.guesses],
        }


class Annotator:
    """A vocabulary, loaded and ready. It never changes, so threads may share it."""

    def __init__(self, vocabulary: str = LEAF_PAGE, descriptor: str | None = None) -> None:
        if untrained := _UNTRAINED.get(vocabulary.casefold().replace(" ", "-")):
            self._labeller = None
            self.title, self.method = untrained
        else:
            self._labeller = Labeller(vocabulary, descriptor)
            self.title, self.method = self._labeller.title, self._labeller.method

    @property
    def finds_leaves(self) -> bool:
        return self.method == DEFAULT_METHOD

    def find(self, picture: Picture, recipe: Recipe, earlier: Analysis | None = None) -> Analysis:
        """A page whose method is Automatic is parted as the vocabulary's examples were."""
        if self.finds_leaves:
            return analyse(picture, recipe, earlier)
        if recipe.method == DEFAULT_METHOD and self.method != OBJECTS:
            recipe = recipe.with_method(self.method)
        return analyse_objects(picture, recipe, earlier)

    def annotate(
        self,
        picture: Picture,
        work: Work,
        task: Task,
        found: Analysis | None = None,
        earlier: Sequence[Annotation] = (),
    ) -> tuple[Annotation, ...]:
        """The largest region first. What was `found`, and its `earlier` annotations, save work."""
        kinds = self._objects(picture, work, found)
        regions = list(kinds)
        judged = {each.region: each for each in earlier if not each.typed}
        annotations = []
        for region, text in zip(regions, texts_of(regions, work.keywords), strict=True):
            task.check()
            if text is not None:
                keywords = tuple(Keyword(word, reason="You typed it.") for word in words_in(text))
                annotations.append(Annotation(region, keywords, typed=True))
            elif self._labeller:
                annotations.append(judged.get(region) or _judged(self._labeller, picture, region))
            elif not self.finds_leaves:
                annotations.append(Annotation(region, ()))
            elif kinds[region] == _LEAF:
                terms = leaf_of(picture, region, work.recipe).terms
                annotations.append(Annotation(region, (Keyword(_LEAF), *terms)))
            else:
                annotations.append(Annotation(region, (Keyword(kinds[region]),)))
        return tuple(annotations)

    def examples(self, picture: Picture, work: Work, group: str) -> list[Example]:
        """The regions whose keywords the user typed."""
        regions = list(self._objects(picture, work))
        return [
            Example(cutout_of(picture, region), words_in(text), group)
            for region, text in zip(regions, texts_of(regions, work.keywords), strict=True)
            if text
        ]

    def _objects(
        self, picture: Picture, work: Work, analysis: Analysis | None = None
    ) -> dict[Region, str]:
        """Each region with its kind. A merged one has the kind of its largest part."""
        found = (analysis or self.find(picture, work.recipe)).segmentation
        # A leaf page's clutter gets keywords too. Among objects, a reject is a speck or removed.
        kinds = dict.fromkeys(found.leaves, _LEAF) | {
            reject.region: reject.reason if reject.reason in _NAMED else method.OTHER
            for reject in found.rejects
            if self.finds_leaves and (reject.reason not in _NO_OBJECTS or reject.may_be_leaf)
        }
        merged = Segmentation(tuple(kinds))
        for merge in work.merges:
            merged = merge.apply(merged, picture)
        return {
            region: kinds.get(region) or kinds[max(kinds, key=region.overlap_px)]
            for region in sorted(merged.leaves, key=lambda region: -region.area_px)
        }


def _judged(labeller: Labeller, picture: Picture, region: Region) -> Annotation:
    keywords, guesses = labeller.judge(cutout_of(picture, region))
    return Annotation(region, keywords, guesses=guesses)


def words_in(text: str) -> tuple[str, ...]:
    """Keywords as people type them: between commas or semicolons, in any letter case."""
    words = (" ".join(word.lower().split()) for word in re.split("[,;]", text))
    return tuple(dict.fromkeys(filter(None, words)))
