"""What a page has to offer a collection, given the window's work and what is there already."""

import json
from dataclasses import dataclass, replace
from functools import cache, partial, reduce

from leafgui.core.analysis import analyse
from leafgui.core.picture import Picture
from leafgui.core.work.orientation import Frame, enlargement, resized, turned
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.placing import Offer, StoredPage, mask_sha256
from leafgui.storage.collection.specimens import Origin
from leafgui.storage.images.exif_date import date_taken
from leafgui.storage.images.loader import render_page, version_1_size
from leafgui.storage.images.pixels import upright
from leafgui.storage.images.resolution import Size
from leafgui.storage.models import installed_network
from leafgui.storage.work.keys import Load
from leafgui.storage.work.recipes import recipe_from
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import WorkOf, key_of, names_of


@dataclass(frozen=True)
class IncomingPage:
    """A page, and what a collection holds of it. `load` decodes it at most once.

    If its orientation tag has been edited, it is taken as it lay when it was first added. Likewise
    a PDF's page keeps its `first_size`, if that is not the size that it has today.
    """

    page: Page
    load: Load
    frame: Frame
    origin: Origin
    held: StoredPage
    first_size: Size | None

    @classmethod
    def at(cls, collection: Collection, page: Page) -> "IncomingPage":
        key, load = key_of(page), cache(page.load)
        pixels = key.pixels(load)
        path = page.file.path.resolve() / (page.file.member or "")
        # A name in another encoding cannot be stored as it is; the hash still finds the file.
        source = str(path).encode(errors="replace").decode()
        origin = Origin(source, key.sha256, page.number, pixels.digest)
        held = collection.holding(origin)
        old_size = version_1_size(page.file, page.number)
        if old_size == pixels.size:
            old_size = None
        load_old = partial(_at_size, page, load, old_size)
        if not held.rows and (earlier := _earlier_hash(collection, origin, load_old)):
            origin = replace(origin, sha256=earlier)
            held = collection.holding(origin)
        first_size = old_size if held.has_version_1_size else None
        origin = replace(
            origin,
            orientation=held.orientation or pixels.frame.orientation,
            rendering="{}x{}".format(*pixels.size) if old_size and not first_size else None,
            taken=date_taken(page.file, page.number),
        )
        return cls(page, load, pixels.frame, origin, held, first_size)

    def work(self, work_of: WorkOf) -> Work:
        first_frame = self.frame.with_orientation(self.origin.orientation)
        work, size = work_of(self.page, self.load), (self.frame.width, self.frame.height)
        work = resized(work, size, self.first_size or size)
        return turned(work, self.frame.orientation, first_frame)

    def window_in(self, saved: Work) -> Recipe:
        """A window that knows nothing of the page, as on another computer, takes nothing back."""
        return self.held.window if saved == Work() else saved.recipe

    def offer(self, work: Work, window: Recipe, typed: Recipe) -> Offer:
        """`work` is the `typed` options together with as much of the `window`'s as is wanted."""
        calibration = work.recipe.calibration
        is_new = typed.calibration or window.calibration != self.held.window.calibration
        if not (calibration and is_new):
            calibration = self.held.calibration or calibration
        recipe = replace(work.recipe, calibration=calibration)
        analysis = analyse(self._picture(), recipe, networks=installed_network)
        names = names_of(analysis, work)
        return Offer(self.origin, recipe, analysis.leaves, names, window, retrace=retraces(typed))

    def _picture(self) -> Picture:
        picture = _at_size(self.page, self.load, self.first_size)
        now, first = self.frame.orientation, self.origin.orientation
        if now == first:
            return picture
        # Four of any turn or flip change nothing, so three undo one.
        return replace(picture, rgb=reduce(upright, (now, now, now, first), picture.rgb.copy()))


def retraces(typed: Recipe) -> bool:
    return replace(typed, calibration=None) != Recipe()


def _at_size(page: Page, load: Load, size: Size | None) -> Picture:
    picture = load()
    if size is None:
        return picture
    factor = enlargement((picture.width, picture.height), size)
    tag = picture.tag and replace(picture.tag, dpi=picture.tag.dpi * factor)
    return Picture(render_page(page.file, page.number, size), tag)


def _earlier_hash(collection: Collection, origin: Origin, load: Load) -> str | None:
    """Version 1 kept no hash of the pixels, but the same path with the same mask is proof."""
    for file_hash, recipe, mask in collection.without_pixels(origin):
        if mask in map(mask_sha256, analyse(load(), recipe_from(json.loads(recipe))).leaves):
            return file_hash
    return None
