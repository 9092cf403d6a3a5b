"""The spelling of stored work, which no renaming in the code may change."""

import json
from typing import get_args

import pytest

from leafgui.core.corrections.correction import Correction
from leafgui.core.corrections.drawing import Brush, Cut, Erase
from leafgui.core.corrections.finding import Grab, Grow
from leafgui.core.corrections.ignoring import IgnoredRegion
from leafgui.core.corrections.lasso import Lasso, LassoAway
from leafgui.core.corrections.picking import Join, Remove, Split, TakeIn
from leafgui.core.corrections.traced import Pick, Trace
from leafgui.core.scale import Calibration, DotSquare, Dpi, KnownArea, KnownLine, KnownRectangle
from leafgui.core.shape.amendments import AxisChoice, IntactChoice, TermChoice
from leafgui.core.work.recipe import Recipe, StalkChoice
from leafgui.core.work.work import Label, Work
from leafgui.storage.work.recipes import work_from, work_record

A, B, C, D = (0, 0), (90, 0), (90, 60), (0, 60)
CORRECTIONS = {
    Brush(points=(A, B), radius_px=3): {"kind": "Brush", "points": (A, B), "radius_px": 3},
    Cut(points=(A, B)): {"kind": "Cut", "points": (A, B)},
    Erase(points=(A, B), radius_px=3): {"kind": "Erase", "points": (A, B), "radius_px": 3},
    Grab(box=(1, 2, 3, 4), on_leaf=((A,),), off_leaf=((B,),)): {
        "kind": "Grab",
        "box": (1, 2, 3, 4),
        "on_leaf": ((A,),),
        "off_leaf": ((B,),),
    },
    Grow(seed=A, tolerance=7): {"kind": "Grow", "seed": A, "tolerance": 7},
    Join(first=A, second=B): {"kind": "Join", "first": A, "second": B},
    Lasso(points=(A, B, C)): {"kind": "Lasso", "points": (A, B, C)},
    LassoAway(points=(A, B, C)): {"kind": "LassoAway", "points": (A, B, C)},
    Pick(points=(A, B)): {"kind": "Pick", "points": (A, B)},
    Remove(point=A): {"kind": "Remove", "point": A},
    Split(point=A): {"kind": "Split", "point": A},
    TakeIn(point=A): {"kind": "TakeIn", "point": A},
    Trace(borders=((A, B, C),), on=(A,), off=(B,), box=(1, 2, 3, 4), main=True): {
        "kind": "Trace",
        "borders": ((A, B, C),),
        "on": (A,),
        "off": (B,),
        "box": (1, 2, 3, 4),
        "main": True,
        "sure": True,
    },
}
CALIBRATIONS = {
    Dpi(dpi=300): {"kind": "Dpi", "dpi": 300},
    DotSquare(side_mm=170): {"kind": "DotSquare", "side_mm": 170},
    KnownArea(area_mm2=400): {"kind": "KnownArea", "area_mm2": 400},
    KnownLine(start=A, end=B, length_mm=9): {
        "kind": "KnownLine",
        "start": A,
        "end": B,
        "length_mm": 9,
    },
    KnownRectangle(corners=(A, B, C, D), width_mm=9, height_mm=6): {
        "kind": "KnownRectangle",
        "corners": (A, B, C, D),
        "width_mm": 9,
        "height_mm": 6,
    },
}


@pytest.mark.parametrize("calibration", CALIBRATIONS)
def test_work_is_written_and_read_in_its_stored_spelling(calibration):
    stalks = (StalkChoice(leaf=A, cut=B),)
    recipe = Recipe(corrections=tuple(CORRECTIONS), stalks=stalks, calibration=calibration)
    work = Work(recipe, names=(Label(point=A, text="Oak"),))
    record = work_record(work)
    assert record["recipe"]["corrections"] == list(CORRECTIONS.values())
    assert record["recipe"]["calibration"] == CALIBRATIONS[calibration]
    assert record["recipe"]["stalks"] == [{"kind": "StalkChoice", "leaf": A, "cut": B}]
    assert record["names"] == [{"kind": "Label", "point": A, "text": "Oak"}]
    assert work_from(json.loads(json.dumps(record))) == work


def test_every_correction_and_calibration_has_its_spelling_held():
    assert set(map(type, CORRECTIONS)) == set(Correction.__subclasses__())
    assert set(map(type, CALIBRATIONS)) == set(get_args(Calibration))


def test_an_intact_outline_has_its_spelling():
    work = Work(Recipe(amendments=(IntactChoice(A, ((B, C),)), IntactChoice(B, ()))))
    record = work_record(work)
    assert record["recipe"]["amendments"] == [
        {"kind": "IntactChoice", "leaf": A, "lines": ((B, C),)},
        {"kind": "IntactChoice", "leaf": B, "lines": ()},
    ]
    assert work_from(json.loads(json.dumps(record))) == work


def test_amendments_have_their_spelling_and_version_1_has_none():
    work = Work(Recipe(amendments=(AxisChoice(A, "width", (B, C)), TermChoice(A, "ovate"))))
    record = work_record(work)
    assert record["recipe"]["amendments"] == [
        {"kind": "AxisChoice", "leaf": A, "part": "width", "points": (B, C)},
        {"kind": "TermChoice", "leaf": A, "word": "ovate"},
    ]
    assert work_from(json.loads(json.dumps(record))) == work
    del record["recipe"]["amendments"]
    record["recipe"]["version"] = 1
    assert work_from(record) == Work()


def test_ignored_regions_have_their_spelling_and_version_2_has_none():
    work = Work(Recipe(ignored=(IgnoredRegion(0, 0.5, 0.25, 1),)))
    record = work_record(work)
    assert record["recipe"]["ignored"] == [
        {"kind": "IgnoredRegion", "left": 0, "top": 0.5, "right": 0.25, "bottom": 1}
    ]
    assert work_from(json.loads(json.dumps(record))) == work
    del record["recipe"]["ignored"]
    record["recipe"]["version"] = 2
    assert work_from(record) == Work()
