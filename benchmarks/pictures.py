"""Reading the sets of evaluation pictures."""

import csv
from pathlib import Path

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile


def photos(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.suffix.lower() in (".jpg", ".png", ".webp"))


def index_of(folder: Path) -> list[dict[str, str]]:
    """A row for each of the folder's pages, with what is known of it."""
    with (folder / "index.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def analysed(path: Path, recipe: Recipe | None = None) -> Analysis:
    return analyse(load_picture(PictureFile(path)), recipe or Recipe())
