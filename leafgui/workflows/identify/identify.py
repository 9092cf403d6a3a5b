"""From leaves to ranked species."""

import json
from dataclasses import dataclass, fields, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from leafgui import LeafguiError
from leafgui.core.analysis import Analysis
from leafgui.core.appearance.scene import Scene
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.catalog import DEFAULT_DESCRIPTOR
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.guide.guide import Form
from leafgui.core.models import APPEARANCE_MODEL
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.references import Query, References
from leafgui.core.recognition.scenes import scene_answer
from leafgui.core.recognition.verdict import Answer
from leafgui.core.species import Spellings
from leafgui.core.task import Task
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.collection.weights import tuned_for
from leafgui.storage.guide import built_in_checksums, built_in_guide, built_in_priors, read_guide
from leafgui.storage.models import required_network
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.describer import Describer
from leafgui.workflows.identify.references import collection_references


@dataclass(frozen=True)
class Search:
    """What to match against, and how. With no collection, a guide is always searched."""

    descriptor: Descriptor = DEFAULT_DESCRIPTOR
    collection: Path | None = None
    with_guide: bool = False
    guide: Path | None = None
    leaf_type: str | None = None
    top: int = 5
    appearance: bool = True
    flora: str | None = None


@dataclass(frozen=True)
class Reference:
    """What a match points to: a collection's specimen, or a guide's form."""

    member: Specimen | Form
    collection: Collection | None = None


@dataclass(frozen=True, eq=False)
class Identification:
    """A page's leaves, an answer for each, and the names that the user confirmed, if any.

    A `scene` has an answer of its own, which its main leaf shares.
    """

    analysis: Analysis
    answers: tuple[Answer, ...]
    names: tuple[str | None, ...] = ()
    scene: Answer | None = None


class Identifier:
    """The references of a search, loaded and ready. It never changes, so threads may share it."""

    def __init__(self, search: Search, task: Task) -> None:
        if search.collection:
            tuned = tuned_for(Collection(search.collection), search.descriptor)
            search = replace(search, descriptor=tuned)
        self.search = search
        self.references: list[Reference] = []
        describer = Describer.of([search.descriptor], search.appearance)
        self._leaf_types: dict[str, bool] = {}
        guide = None
        if search.with_guide or search.guide or not search.collection:
            guide = read_guide(search.guide) if search.guide else built_in_guide()
        in_guide = {form.species for form in guide.forms} if guide else set()
        own = self._from_collection(describer, Spellings(in_guide), task)
        parts = list(own)
        # What the user has collected grows where the user is.
        collected = {name for part in own for name in part.species}
        foreign = in_guide - collected if search.flora else ()
        self._outside = {name for name in foreign if look_up(name).is_outside(search.flora)}
        if guide:
            parts.append(guide.references(search.descriptor))
            self.references += map(Reference, guide.forms)
        if not parts:
            raise LeafguiError(f"The collection {search.collection} has no specimens yet.")
        references = sum(parts[1:], parts[0])
        if not describer.partners:
            references = replace(references, appearances={})
        priors = None
        if search.descriptor.learned:
            priors = (guide and guide.priors) or built_in_priors()
        self._ranker = fit_ranker(search.descriptor, references, priors)
        self._by_outline = replace(describer, partners={})
        self._describer = describer if references.appearances else self._by_outline
        self.uses_model = self._describer.uses_model
        self.species = {name for name in self._ranker.species if self._allows(name)}
        self._scenes = guide.scenes if guide and self._describer.partners else None
        self.known_outdoors = self.species.intersection(
            self._scenes.species if self._scenes else ()
        )
        allowed = sorted(self.species), sorted(self._outside), search.top
        built_in = built_in_checksums() if guide or priors else None
        guides = built_in, guide if search.guide else bool(guide)
        given = self._describer, own, guides, allowed
        self.fingerprint = sha256(json.dumps(given, default=_content).encode()).hexdigest()
        """Equal for two identifiers only if they give the same answers."""

    def answers(self, analysis: Analysis, task: Task) -> tuple[Answer, ...]:
        answers = []
        for leaf in analysis.leaves:
            task.check()
            answers.append(self.answer(leaf.cutout, scene=analysis.scene_around((leaf,))))
        return tuple(answers)

    def answer(self, *cutouts: Cutout, scene: Scene | None = None) -> Answer:
        """For one leaf, or several of one plant; or for a scene, with its main leaf or none."""
        queries = [self._query(self._describer, cutout) for cutout in cutouts]
        among, outside, top = self.species, self._outside, self.search.top
        if scene and self._scenes:
            seen = required_network(APPEARANCE_MODEL).embed_scene(scene)
            outdoors = self._scenes.distances(seen)
            return scene_answer(
                self._ranker, outdoors, *queries, among=among, outside=outside, top=top
            )
        if not queries:
            return Answer(())
        return self._ranker.answer(*queries, among=among, outside=outside, top=top)

    def nearest(self, cutout: Cutout, species: str, count: int) -> list[Reference]:
        """The specimens and forms of one species that are most like the leaf, nearest first."""
        rows = self._ranker.nearest(self._query(self._by_outline, cutout), species, count)
        return [self.references[row] for row in rows]

    def _from_collection(
        self, describer: Describer, spellings: Spellings, task: Task
    ) -> list[References]:
        """Its specimens, if there are any, under the guide's spelling of their names."""
        if not self.search.collection:
            return []
        collection = Collection(self.search.collection)
        self._leaf_types = {spellings.of(k): v for k, v in collection.leaf_types().items()}
        if not (specimens := collection.specimens()):
            return []
        self.references += (Reference(each, collection) for each in specimens)
        (found,) = collection_references(collection, specimens, describer, task).values()
        return [replace(found, species=list(map(spellings.of, found.species)))]

    def _query(self, describer: Describer, cutout: Cutout) -> Query:
        return describer.describe(cutout)[self.search.descriptor.key]

    def _allows(self, species: str) -> bool:
        """A species of unknown type could be either."""
        if (wanted := self.search.leaf_type) is None:
            return True
        compound = self._leaf_types.get(species, look_up(species).compound)
        return compound in (None, wanted == "compound")


def _content(value: Any) -> object:
    """All that a value holds, for JSON. Every field counts, so a new one cannot be forgotten."""
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.str, value.shape, sha256(np.ascontiguousarray(value).data).hexdigest()
    if isinstance(value, Descriptor):  # Its version stands for its functions.
        return value.cache_key, value.settings, value.model and value.model.version
    return {field.name: getattr(value, field.name) for field in fields(value)}
