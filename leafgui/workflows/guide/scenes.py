"""The guide's outdoor forms, from a folder with a subfolder of photos for each species."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from leafgui.core.appearance.scene import Scene
from leafgui.core.arrays import Vector
from leafgui.core.guide.summary import FEWEST_LEAVES
from leafgui.core.models import APPEARANCE_MODEL
from leafgui.core.recognition.scenes import SceneForms
from leafgui.core.task import Task
from leafgui.storage.models import required_network
from leafgui.storage.species.tables import look_up
from leafgui.workflows.evaluate.dataset import subfolder_pages
from leafgui.workflows.pages.pages import Page, each_page


@dataclass(frozen=True, eq=False)
class OutdoorPhoto:
    species: str
    page: Page
    embedding: Vector


def outdoor_photos(folder: Path, task: Task) -> list[OutdoorPhoto]:
    network, named = required_network(APPEARANCE_MODEL), subfolder_pages(folder, task)

    def described(page: Page) -> OutdoorPhoto:
        embedding = network.embed_scene(Scene.of(page.load().rgb))
        return OutdoorPhoto(look_up(named[page]).name, page, embedding)

    outcomes = each_page(list(named), described, f"Describing {folder.name}", task)
    return [outcome.value for outcome in outcomes if outcome.value]


def scene_forms(photos: Iterable[OutdoorPhoto]) -> SceneForms | None:
    """None unless two species have enough photos to hide any single one."""
    groups = defaultdict(list)
    for photo in photos:
        groups[photo.species].append(photo.embedding)
    enough = {name: np.array(rows) for name, rows in groups.items() if len(rows) >= FEWEST_LEAVES}
    return SceneForms.learn(enough) if len(enough) > 1 else None
