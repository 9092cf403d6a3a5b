"""Named leaves from a collection, or from a folder or zip with one subfolder per name."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import Generic, TypeVar

from leafgui import LeafguiError
from leafgui.core.analysis import Analysis, analyse
from leafgui.core.cutout import Cutout
from leafgui.core.picture import Picture
from leafgui.core.species import name_in
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.catalogue import is_collection
from leafgui.storage.collection.collection import Collection
from leafgui.storage.images.sources import PictureFile, looks_like_picture, named_pictures
from leafgui.workflows.pages.copies import note_identical
from leafgui.workflows.pages.pages import Page, each_page, pages_of
from leafgui.workflows.parallel import in_order
from leafgui.workflows.wording import counted

T = TypeVar("T")


@dataclass(frozen=True)
class NamedLeaf(Generic[T]):
    """What was kept of a named leaf; None if its picture showed no leaf or did not open."""

    species: str
    group: str
    source: str
    value: T | None
    error: str | None = None


def read_dataset(
    source: Path,
    keep: Callable[[Cutout], T],
    recipe: Recipe,
    task: Task,
    group_by: re.Pattern[str] | None = None,
    find: Callable[[Picture, Recipe], Analysis] = analyse,
    *,
    apart: bool = False,
) -> list[NamedLeaf[T]]:
    """`keep` of each specimen, or of each picture's largest leaf.

    With `apart`, the pictures may be given to worker processes.
    """
    if is_collection(source):
        collection = Collection(source)
        specimens = collection.specimens()
        groups = [group_of(PurePath(s.source).name, group_by) or s.group for s in specimens]
        values = in_order(lambda specimen: keep(collection.pressed(specimen).cutout), specimens)
        tracked = task.track("Reading specimens", values, len(specimens))
        return [
            NamedLeaf(specimen.species, group, specimen.source, value)
            for specimen, group, value in zip(specimens, groups, tracked, strict=True)
        ]

    largest_leaf = partial(_largest_leaf, keep, find, recipe)
    names = subfolder_pages(source, task)
    group = {page: group_of(page.file.name, group_by) or str(page) for page in names}
    return [
        NamedLeaf(names[done.page], group[done.page], str(done.page), done.value, done.error)
        for done in each_page(list(names), largest_leaf, "Finding leaves", task, apart=apart)
    ]


def _largest_leaf(
    keep: Callable[[Cutout], T],
    find: Callable[[Picture, Recipe], Analysis],
    recipe: Recipe,
    page: Page,
) -> T | None:
    leaves = find(page.load(), recipe).leaves
    return keep(leaves[0].cutout) if leaves else None


def subfolder_pages(source: Path, task: Task) -> dict[Page, str]:
    """The pages that have a name. The user is told of the others."""
    found = named_pages(source, task)
    names = {page: name for page, name in found.items() if name}
    if not names:
        raise LeafguiError(f"{source} needs one subfolder for each name, with its pictures inside.")
    if loose := dict.fromkeys(str(page.file) for page in found if page not in names):
        summary = f"Passed over {counted(len(loose), 'picture')} with no subfolder to give a name."
        task.note("\n".join([summary, *loose]))
    return names


def named_files(source: Path, task: Task) -> dict[PictureFile, str]:
    """Every picture with the name of its subfolder, or else that in its file's name, or else ""."""
    alone = source.is_file() and looks_like_picture(source.name)
    found = [("", PictureFile(source))] if alone else named_pictures(source, task)
    return {file: name or name_in(PurePath(file.name).stem) for name, file in found}


def named_pages(source: Path, task: Task) -> dict[Page, str]:
    """Every page, with its picture's name."""
    names = named_files(source, task)
    note_identical(names, task)
    return {page: names[page.file] for page in pages_of(names, task)}


def group_of(file_name: str, group_by: re.Pattern[str] | None) -> str | None:
    """The pattern's first group in the name, or else its whole match."""
    if group_by is None:
        return None
    found = group_by.search(file_name)
    if not found:
        raise LeafguiError(f"The group pattern {group_by.pattern} is not found in {file_name}.")
    return found[1 if group_by.groups else 0]
