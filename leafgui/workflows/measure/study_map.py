"""The map of shapes for a study's leaves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.evaluation.shape_map import ShapeMap
from leafgui.core.morphometrics.outline_map import map_of
from leafgui.workflows.measure.study import Per, StudyRow
from leafgui.workflows.measure.table import StudyTable
from leafgui.workflows.pages.pages import Page


@dataclass(frozen=True, eq=False)
class StudyMap:
    """Each of the `rows` has a place in `shapes`, and one of the `outlines` (leaves, 128, 2)."""

    rows: Sequence[StudyRow]
    outlines: Array
    shapes: ShapeMap
    places: dict[tuple[Page | None, int | None], int]
    """By page and leaf number."""

    @classmethod
    def of(cls, table: StudyTable, group_by: str) -> "StudyMap | None":
        """Of the leaves that the table's filter lets through, if there are two or more."""
        rows = table.rows
        if table.choices.per is not Per.LEAF:
            rows = [row for row in table.study.rows(Per.LEAF) if row.page in table.places]
        rows = [row for row in rows if "leaf" in row.cells]
        if len(rows) < 2:
            return None
        shapes = {each.page: each.shapes for each in table.study.pages}
        outlines = np.array([shapes[row.page].outline(row.cells["leaf"] - 1) for row in rows])
        found = map_of([row.cells[group_by] or "" for row in rows], outlines)
        places = enumerate(rows)
        return cls(rows, outlines, found, {(r.page, r.cells["number"]): at for at, r in places})
