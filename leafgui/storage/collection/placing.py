"""Bringing a page's specimens up to date with its leaves, so that the newer decision wins.

Each specimen remembers what the window said of it last time. What the window has changed since is
newer than the collection; what it merely repeats is older.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from hashlib import sha256
from math import isclose

import numpy as np

from leafgui.core.collection.footprint import Footprint, match_footprints
from leafgui.core.collection.occurrence import occurrence_id
from leafgui.core.geometry.outline import diameter
from leafgui.core.leaf import Leaf
from leafgui.core.scale import Calibration, KnownRectangle
from leafgui.core.shape.amendments import amendments_of
from leafgui.core.species import same_species
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.amended import TO_CROP
from leafgui.storage.collection.catalogue import DELETED, KEPT, PURGED, SUPERSEDED
from leafgui.storage.collection.crops import Crops
from leafgui.storage.collection.inserting import (
    footprints,
    insert,
    page_columns,
    rows_of,
    spellings,
    update,
)
from leafgui.storage.collection.specimens import Origin
from leafgui.storage.images.loader import encode_jpeg, encode_png
from leafgui.storage.work.recipes import recipe_from, recipe_record


class Placement(Enum):
    """What became of a leaf, in the words of a report."""

    ADDED = "Added"
    RENAMED = "Renamed"
    UPDATED = "Given a new scale or outline"
    REMOVED = "Deleted, since your corrections leave them out"
    OVERRULED = "Kept as you renamed them in the collection"
    LEFT_OUT = "Left out, since you deleted them from the collection"
    UNCHANGED = "Already there"


@dataclass(frozen=True)
class Offer:
    """The leaves that `recipe` finds on a page.

    `names` are those confirmed in the window, and `species` is for the rest, which without it are
    not added. `window` is the window's own recipe. `retrace` asks for these outlines even if the
    window has no new ones, and `even_deleted` for leaves that the user has deleted.
    """

    origin: Origin
    recipe: Recipe
    leaves: Sequence[Leaf]
    names: Sequence[str | None]
    window: Recipe = field(default_factory=Recipe)
    species: str = ""
    plant: str = ""
    retrace: bool = False
    even_deleted: bool = False


@dataclass(frozen=True)
class StoredPage:
    """What a catalogue has of one page: its `rows`, and every name that they have had."""

    rows: list[sqlite3.Row]
    former_names: dict[int, set[str]]

    @classmethod
    def read(cls, db: sqlite3.Connection, origin: Origin) -> "StoredPage":
        rows, query = rows_of(db, origin), "SELECT species FROM names WHERE specimen = ?"
        return cls(rows, {r["id"]: {n for (n,) in db.execute(query, (r["id"],))} for r in rows})

    @property
    def species(self) -> list[str]:
        """Those of the specimens that are not deleted."""
        return [row["species"] for row in self.rows if row["deleted"] == KEPT]

    @property
    def filed(self) -> bool:
        """Whether all of the page's leaves were taken, and not only those named in the window."""
        return any(row["filed_as"] != "" for row in self.rows)

    @property
    def named_in_window(self) -> bool:
        return any(row["confirmed"] for row in self.rows)

    @property
    def calibration(self) -> Calibration | None:
        return _recipe(self.rows[-1]["recipe"]).calibration if self.rows else None

    @property
    def window(self) -> Recipe:
        """The window's recipe when the page was last offered."""
        seen = [row["window_recipe"] for row in self.rows if row["window_recipe"]]
        return _recipe(seen[-1]) if seen else Recipe()

    @property
    def orientation(self) -> int | None:
        return next((int(row["orientation"]) for row in self.rows if row["orientation"]), None)

    @property
    def has_version_1_size(self) -> bool:
        return bool(self.rows) and not any(row["rendering"] for row in self.rows)

    def is_from(self, origin: Origin) -> bool:
        """Whether it came from this very file, and knows its pixels."""
        return any((r["sha256"], r["pixels"]) == (origin.sha256, origin.pixels) for r in self.rows)

    def has_had(self, species: str) -> bool:
        had = (name for r in self.rows for name in (r["filed_as"], *self.former_names[r["id"]]))
        return any(same_species(species, name) for name in had if name is not None)

    def is_news(self, row: sqlite3.Row, name: str | None) -> bool:
        """Whether the window gave this name after the last decision about the specimen."""
        # Nothing is confirmed if it came from elsewhere, or from an older Leafgui.
        older = self.former_names[row["id"]] if row["confirmed"] is None else [row["confirmed"]]
        return not any(same_species(name, each) for each in older) if name else False


def place(db: sqlite3.Connection, crops: Crops, offer: Offer) -> Counter[Placement]:
    return _Placing(db, crops, offer).run()


def mask_sha256(leaf: Leaf) -> str:
    return sha256(leaf.pressed.parts.tobytes()).hexdigest()


class _Placing:
    def __init__(self, db: sqlite3.Connection, crops: Crops, offer: Offer) -> None:
        self._db, self._crops, self._spelling = db, crops, spellings(db)
        self._offer = replace(
            offer,
            species=self._spelling.of(offer.species),
            names=[name and self._spelling.of(name) for name in offer.names],
        )
        self._held = StoredPage.read(db, offer.origin)
        self._rows = {row["id"]: row for row in self._held.rows}
        self._corrected = offer.window != replace(
            self._held.window, calibration=offer.window.calibration
        )
        self._fates: dict[int, Placement] = {}

    def run(self) -> Counter[Placement]:
        offer, predecessors = self._offer, self._predecessors()
        for row in self._rows.values():
            self._refresh(row)
        for leaf, name, rows in zip(offer.leaves, offer.names, predecessors, strict=True):
            if rows and rows[0]["deleted"] == KEPT:
                self._revise(leaf, name, *rows)
            elif rows:
                self._revive(leaf, name, rows[0])
            elif name or (offer.species and self._takes_all()):
                self._add(leaf, name)
        if self._corrected:
            found = {row["id"] for rows in predecessors for row in rows}
            for number in footprints(self._held.rows, KEPT).keys() - found:
                update(self._db, number, {"deleted": SUPERSEDED})
                self._fates[number] = Placement.REMOVED
        return Counter(self._fates.values())

    def _predecessors(self) -> list[list[sqlite3.Row]]:
        """For each leaf, the specimens that lay in its place; deleted ones only failing others."""
        tissues = [leaf.tissue for leaf in self._offer.leaves]
        found: list[list[int]] = [[] for _ in tissues]
        for state in (KEPT, DELETED, PURGED, SUPERSEDED):
            free = [index for index, ids in enumerate(found) if not ids]
            taken = match_footprints(
                footprints(self._held.rows, state), [tissues[index] for index in free]
            )
            for index, ids in zip(free, taken, strict=True):
                found[index] = ids
        return [[self._rows[number] for number in ids] for ids in found]

    def _takes_all(self) -> bool:
        return not self._held.filed or self._corrected or self._offer.even_deleted

    def _refresh(self, row: sqlite3.Row) -> None:
        """Give a specimen what holds for its whole page. No scale never replaces a scale."""
        offer, columns = self._offer, self._page_columns(row)
        mm_per_px = offer.leaves[0].pressed.mm_per_px if offer.leaves else None
        if mm_per_px and not self._changes_perspective(row):
            recipe = replace(_recipe(row["recipe"]), calibration=offer.recipe.calibration)
            record = json.loads(row["recipe"])
            record["calibration"] = recipe_record(recipe)["calibration"]
            columns["recipe"] = json.dumps(record)
            if row["deleted"] != PURGED and not isclose(mm_per_px, row["mm_per_px"] or 0):
                columns |= {"mm_per_px": mm_per_px, "diameter_mm": self._span_px(row) * mm_per_px}
                if row["deleted"] == KEPT:
                    self._fates[row["id"]] = Placement.UPDATED
        update(self._db, row["id"], columns)

    def _span_px(self, row: sqlite3.Row) -> float:
        if row["mm_per_px"] and row["diameter_mm"]:
            return float(row["diameter_mm"] / row["mm_per_px"])
        return diameter(self._crops.pressed(row["key"], None, row["id"]).cutout.outline)

    def _revise(self, leaf: Leaf, name: str | None, row: sqlite3.Row, *joined: sqlite3.Row) -> None:
        offer, number, is_news = self._offer, row["id"], self._held.is_news(row, name)
        columns: dict[str, object] = {"confirmed": self._confirmed(row, name)}
        if not offer.species:
            columns["source"] = offer.origin.source
        # To name a leaf is also to accept the outline that the window shows.
        if is_news or self._corrected or offer.retrace or self._changes_perspective(row):
            if self._differs(leaf, row):
                columns |= self._shape(leaf, row["mm_per_px"])
                self._fates[number] = Placement.UPDATED
            for piece in joined:
                update(self._db, piece["id"], {"deleted": SUPERSEDED})
                self._fates.pop(piece["id"], None)
        if is_news and name != row["species"]:
            columns["species"] = name
            self._fates[number] = Placement.RENAMED
        elif name:
            same = name == row["species"]
            self._fates.setdefault(number, Placement.UNCHANGED if same else Placement.OVERRULED)
        update(self._db, number, columns)

    def _revive(self, leaf: Leaf, name: str | None, row: sqlite3.Row) -> None:
        offer, is_news = self._offer, self._held.is_news(row, name)
        uncovered = row["deleted"] == SUPERSEDED and self._corrected
        update(self._db, row["id"], {"confirmed": self._confirmed(row, name)})
        if not (is_news or uncovered or (offer.even_deleted and (name or offer.species))):
            if name or offer.species:
                self._fates[row["id"]] = Placement.LEFT_OUT
        elif row["deleted"] == PURGED:
            self._db.execute("DELETE FROM specimens WHERE id = ?", (row["id"],))
            self._add(leaf, name)
        else:
            species = row["species"] if uncovered and not is_news else name or offer.species
            species = self._spelling.of(species)
            columns = {"deleted": KEPT, "species": species, "source": offer.origin.source}
            update(self._db, row["id"], columns | self._shape(leaf, row["mm_per_px"]))
            self._fates[row["id"]] = Placement.ADDED

    def _add(self, leaf: Leaf, name: str | None) -> None:
        offer, origin = self._offer, self._offer.origin
        shape = self._shape(leaf, self._held.rows[-1]["mm_per_px"] if self._held.rows else None)
        identifier = occurrence_id(str(shape["key"]), origin.sha256, origin.page, leaf.tissue.bbox)
        row = {
            "species": name or offer.species,
            "confirmed": name or "",
            "plant": offer.plant,
            "source": origin.source,
            "occurrence": identifier,
            **page_columns(self._held.rows, origin),
            **self._page_columns(None),
            **shape,
        }
        self._fates[insert(self._db, row)] = Placement.ADDED

    def _confirmed(self, row: sqlite3.Row, name: str | None) -> object:
        """A name is taken back only from the window itself, which adds with no `species`."""
        return name or (row["confirmed"] if self._offer.species else "")

    def _differs(self, leaf: Leaf, row: sqlite3.Row) -> bool:
        """Amendments count, since descriptors are cached by crop, and some depend on the axis."""
        old, new = (
            amendments_of(leaf.tissue, recipe.amendments)
            for recipe in (_recipe(row["recipe"]), self._offer.recipe)
        )
        retraced = mask_sha256(leaf) != row["mask_sha256"] or self._changes_perspective(row)
        return retraced or old != new

    def _changes_perspective(self, row: sqlite3.Row) -> bool:
        """A scale that straightens belongs to its crop, so it cannot change on its own."""
        old, new = _recipe(row["recipe"]).calibration, self._offer.recipe.calibration
        if any(isinstance(each, KnownRectangle) for each in (old, new)):
            return old != new
        before = json.loads(row["recipe"]).get(TO_CROP, np.eye(3))
        leaves = self._offer.leaves
        return bool(leaves) and not np.allclose(before[2], leaves[0].to_crop[2])

    def _page_columns(self, row: sqlite3.Row | None) -> dict[str, object]:
        offer = self._offer
        return {
            "pixels": offer.origin.pixels or (row and row["pixels"]),
            "orientation": offer.origin.orientation,
            "rendering": offer.origin.rendering,
            "taken": offer.origin.taken or (row and row["taken"]) or "",
            "filed_as": offer.species or (row["filed_as"] if row else ""),
            "window_recipe": json.dumps(recipe_record(offer.window)),
        }

    def _shape(self, leaf: Leaf, old_mm_per_px: float | None) -> dict[str, object]:
        """Write the leaf's files, and return the columns that go with them."""
        pressed = leaf.pressed
        mm_per_px = pressed.mm_per_px or old_mm_per_px
        record = recipe_record(self._offer.recipe)
        is_straightened = not np.array_equal(leaf.to_crop[:, :2], np.eye(3, 2))
        if is_straightened and not isinstance(self._offer.recipe.calibration, KnownRectangle):
            record[TO_CROP] = leaf.to_crop.tolist()
        return {
            "key": self._crops.write(encode_jpeg(pressed.rgb), encode_png(pressed.parts)),
            "mm_per_px": mm_per_px,
            "diameter_mm": mm_per_px and diameter(leaf.cutout.outline) * mm_per_px,
            "bbox": json.dumps(leaf.tissue.bbox),
            "footprint": Footprint.of(leaf.tissue).cells,
            "mask_sha256": mask_sha256(leaf),
            "recipe": json.dumps(record),
        }


def _recipe(text: str) -> Recipe:
    return recipe_from(json.loads(text))
