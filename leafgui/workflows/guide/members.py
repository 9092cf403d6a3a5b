"""Reading a source's named leaves, and describing them for a guide."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path, PurePath

import numpy as np

from leafgui import LeafguiError
from leafgui.core.analysis import analyse, leaf_of
from leafgui.core.guide.cleaning import is_one_blade, leaf_fault, leaflet_fault, restored
from leafgui.core.guide.member import Member, Voucher
from leafgui.core.models import APPEARANCE_MODEL
from leafgui.core.picture import Picture
from leafgui.core.pressed import Pressed
from leafgui.core.recognition.space import thinned
from leafgui.core.shape.leaflets import leaflets_of
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.catalogue import is_collection
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.models import installed_network
from leafgui.storage.species.tables import look_up
from leafgui.workflows.evaluate.dataset import group_of, subfolder_pages
from leafgui.workflows.pages.pages import Page, each_page
from leafgui.workflows.parallel import in_order


@dataclass(frozen=True)
class MemberReader:
    """`name` gives a subfolder's species, or nothing if it is to be left out.

    `restore` is for small, dark photos on white paper. `plant_in` finds a file's plant. Of a
    subfolder with more than `most` pictures, that many are read, evenly spread.
    """

    recipe: Recipe
    name: Callable[[str], str]
    appearance: bool = True
    restore: bool = False
    plant_in: re.Pattern[str] | None = None
    most: int | None = None

    def read(self, source: Path, task: Task) -> tuple[list[Member], list[str]]:
        """Each specimen, or each picture's largest leaf, with leaflets; and what went wrong."""
        title = source.resolve().stem
        # Loaded here, a damaged model gives one error, and not one for each picture.
        uses_model = self.appearance and installed_network(APPEARANCE_MODEL) is not None
        if is_collection(source):
            return self._of_specimens(Collection(source), title, task), []
        named = subfolder_pages(source, task)
        names = {page: name for page in self._chosen(named) if (name := self.name(named[page]))}
        # Another process can be sent the names, but not the function that gave them.
        of_page = partial(replace(self, name=str, appearance=uses_model)._of_page, names, title)
        step = f"Describing {title}"
        outcomes = list(each_page(list(names), of_page, step, task, apart=not uses_model))
        members = [member for outcome in outcomes for member in outcome.value or ()]
        return members, [outcome.error for outcome in outcomes if outcome.error]

    def _of_page(self, names: Mapping[Page, str], title: str, page: Page) -> list[Member]:
        picture, zoom = page.load(), 1
        if self.restore:
            rgb, zoom = restored(picture.rgb)
            picture = Picture(rgb)
        if not (leaves := analyse(picture, self.recipe).leaves):
            raise LeafguiError(f"{page}: no leaf was found.")
        plant = group_of(page.file.name, self.plant_in) or ""
        origin = Voucher(names[page], title, str(page), plant, fault=leaf_fault(leaves, zoom))
        return list(self._with_leaflets(origin, leaves[0].pressed, zoom))

    def _chosen(self, subfolders: Mapping[Page, str]) -> Iterator[Page]:
        for _, group in groupby(subfolders, subfolders.get):
            pages = list(group)
            yield from (pages[n] for n in thinned(np.arange(len(pages)), self.most or len(pages)))

    def _of_specimens(self, collection: Collection, title: str, task: Task) -> list[Member]:
        def of_specimen(specimen: Specimen) -> list[Member]:
            plant = group_of(PurePath(specimen.source).name, self.plant_in) or specimen.plant
            origin = Voucher(self.name(specimen.species), title, specimen.key, plant)
            return list(self._with_leaflets(origin, collection.pressed(specimen), zoom=1))

        specimens = [each for each in collection.specimens() if self.name(each.species)]
        found = task.track(f"Describing {title}", in_order(of_specimen, specimens), len(specimens))
        return [member for members in found for member in members]

    def _with_leaflets(self, origin: Voucher, leaf: Pressed, zoom: int) -> Iterator[Member]:
        """A compound leaf gives its largest leaflet and a middling one, cut as Split cuts them."""
        network = installed_network(APPEARANCE_MODEL) if self.appearance else None
        compound = look_up(origin.species).compound
        leaflets = leaflets_of(leaf.blade) if compound else []
        if compound and not leaflets and is_one_blade(leaf):  # Some pictures show only a leaflet.
            origin = replace(origin, leaflet=True)
        yield Member.of(origin, leaf, network, len(leaflets))
        for region in dict.fromkeys(leaflets[:1] + leaflets[len(leaflets) // 2 :][:1]):
            lifted = leaf_of(Picture(leaf.rgb), region, Recipe()).pressed
            leaflet = replace(lifted, mm_per_px=leaf.mm_per_px)
            fault = leaflet_fault(leaflet, zoom) or origin.fault
            yield Member.of(replace(origin, leaflet=True, fault=fault), leaflet, network)
