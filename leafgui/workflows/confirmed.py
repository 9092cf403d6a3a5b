"""Keeping the leaves that the user has named as specimens."""

from collections.abc import Callable, Sequence
from pathlib import Path

from leafgui.core.analysis import analyse
from leafgui.core.errors import LeafguiError
from leafgui.core.task import Task
from leafgui.core.work import Work
from leafgui.storage.collection import Collection
from leafgui.workflows.enrol import origin_of
from leafgui.workflows.pages import Page, each_page
from leafgui.workflows.review import names_of
from leafgui.workflows.wording import counted


def add_confirmed(
    folder: Path, pages: Sequence[Page], work_of: Callable[[Page], Work], task: Task
) -> str:
    """Add or update them, and say what happened: a summary, then a line for each problem."""
    collection = Collection.open_or_create(folder)

    def add(page: Page) -> tuple[int, int, int]:
        work = work_of(page)
        if not work.names:
            return 0, 0, 0
        analysis = analyse(page.load(), work.recipe)
        named = [
            (n, leaf)
            for n, leaf in zip(names_of(analysis, work), analysis.leaves, strict=True)
            if n
        ]
        added, renamed = collection.add_named(origin_of(page), named, work.recipe)
        return len(named), added, renamed

    outcomes = list(each_page(pages, add, "Adding named leaves", task))
    named, added, renamed = map(
        sum, zip((0, 0, 0), *(o.value for o in outcomes if o.value), strict=True)
    )
    problems = [outcome.error for outcome in outcomes if outcome.error]
    if not named and not problems:
        raise LeafguiError("No leaf has a confirmed name yet. Press 1 to 5, or type a name.")
    notes = [f"Added {counted(added, 'leaf', 'leaves')} to {folder.name}."]
    counts = {"Renamed": renamed, "Already there": named - added - renamed, "Failed": len(problems)}
    notes += (f"{what}: {count}." for what, count in counts.items() if count)
    return "\n".join([" ".join(notes), *problems])
