"""From leaves to ranked species."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.catalog import DEFAULT_DESCRIPTOR
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.errors import LeafguiError
from leafgui.core.guide import Form
from leafgui.core.picture import Picture
from leafgui.core.recipe import Recipe
from leafgui.core.recognition.neighbour import Match, NearestNeighbour, References
from leafgui.core.task import Task
from leafgui.storage.collection import Collection, Specimen
from leafgui.storage.guide import built_in_guide, read_guide
from leafgui.storage.species import look_up
from leafgui.workflows.references import collection_references


@dataclass(frozen=True)
class Search:
    """What to match against, and how. With no collection, a guide is always searched."""

    descriptor: Descriptor = DEFAULT_DESCRIPTOR
    collection: Path | None = None
    with_guide: bool = False
    guide: Path | None = None
    leaf_type: str | None = None
    top: int = 5


@dataclass(frozen=True)
class Reference:
    """What a match points to: a collection's specimen, or a guide's form."""

    member: Specimen | Form
    collection: Collection | None = None

    def cutout(self) -> Cutout:
        if isinstance(self.member, Form):
            return self.member.silhouette()
        assert self.collection
        return self.collection.pressed(self.member).cutout


@dataclass(frozen=True)
class Answer:
    """The best species for a leaf, best first."""

    matches: tuple[Match, ...]


@dataclass(frozen=True, eq=False)
class Identification:
    """A page's leaves, and an answer for each."""

    analysis: Analysis
    answers: tuple[Answer, ...]


class Identifier:
    """The references of a search, loaded and ready. It never changes, so threads may share it."""

    def __init__(self, search: Search, task: Task) -> None:
        self.search = search
        self.references: list[Reference] = []
        parts = []
        if search.collection:
            collection = Collection(search.collection)
            if specimens := collection.specimens():
                parts.append(collection_references(collection, specimens, search.descriptor, task))
                self.references += (Reference(each, collection) for each in specimens)
        if search.with_guide or search.guide or not search.collection:
            guide = read_guide(search.guide) if search.guide else built_in_guide()
            parts.append(guide.references(search.descriptor))
            self.references += map(Reference, guide.forms)
        if not parts:
            raise LeafguiError(f"The collection {search.collection} has no specimens yet.")
        references = References(
            [reference.member.species for reference in self.references],
            np.concatenate([part.values for part in parts]),
            np.concatenate([part.diameters_mm for part in parts]),
        )
        self._ranker = NearestNeighbour(search.descriptor, references)
        self.species = {name for name in set(references.species) if self._allows(name)}

    def identify(self, picture: Picture, recipe: Recipe, task: Task) -> Identification:
        analysis = analyse(picture, recipe)
        return Identification(analysis, self.answers(analysis, task))

    def answers(self, analysis: Analysis, task: Task) -> tuple[Answer, ...]:
        answers = []
        for leaf in analysis.leaves:
            task.check()
            answers.append(self.answer(leaf.cutout))
        return tuple(answers)

    def answer(self, cutout: Cutout) -> Answer:
        ranked = self._ranker.rank(self.search.descriptor.describe(cutout), cutout.diameter_mm)
        allowed = [match for match in ranked if match.species in self.species]
        return Answer(tuple(allowed[: self.search.top]))

    def _allows(self, species: str) -> bool:
        """A species of unknown type could be either."""
        wanted = self.search.leaf_type
        return wanted is None or look_up(species).compound in (None, wanted == "compound")
