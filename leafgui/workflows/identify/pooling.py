"""Taking several leaves, of one page or of many, as one plant."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from leafgui.core.analysis import analyse
from leafgui.core.appearance.scene import Scene
from leafgui.core.leaf import Leaf
from leafgui.core.recognition.verdict import Answer
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work, relabelled
from leafgui.storage.models import installed_network
from leafgui.workflows.identify.identify import Identifier
from leafgui.workflows.pages.pages import Page


@dataclass(frozen=True)
class Pool:
    """Some `leaves` of the page on show, and every leaf of the `others`."""

    leaves: tuple[Leaf, ...]
    others: tuple[Page, ...] = ()


@dataclass(frozen=True)
class PooledPage:
    """The leaves that `recipe` finds on one of a pool's other pages."""

    recipe: Recipe
    leaves: tuple[Leaf, ...]


def gather(recipes: Mapping[Page, Recipe], task: Task) -> dict[Page, PooledPage]:
    return {
        page: PooledPage(recipe, analyse(page.load(), recipe, networks=installed_network).leaves)
        for page, recipe in task.track("Pooling", recipes.items(), len(recipes))
    }


def answer_together(
    identifier: Identifier, leaves: Sequence[Leaf], scene: Scene | None = None
) -> Answer:
    """The one answer that all these leaves share."""
    return identifier.answer(*(leaf.cutout for leaf in leaves), scene=scene)


def named(work: Work, leaves: Sequence[Leaf], chosen: Iterable[Leaf], species: str | None) -> Work:
    """A page's work, with the `chosen` of its `leaves` given one name, or with None no name."""
    tissues, picked = [leaf.tissue for leaf in leaves], [leaf.tissue for leaf in chosen]
    return replace(work, names=relabelled(work.names, tissues, picked, species))
