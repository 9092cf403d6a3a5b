"""Keeping the leaves that the user has named as specimens."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.placing import Placement
from leafgui.workflows.collection.offering import IncomingPage
from leafgui.workflows.pages.pages import Page, each_page
from leafgui.workflows.pages.saved_work import WorkOf
from leafgui.workflows.wording import counted


def add_confirmed(folder: Path, pages: Sequence[Page], work_of: WorkOf, task: Task) -> str:
    """Add or update them, and say what happened: a summary, then a line for each problem."""
    collection = Collection.open_or_create(folder)

    def add(page: Page) -> Counter[Placement]:
        arrival = IncomingPage.at(collection, page)
        work = arrival.work(work_of)
        window, held = arrival.window_in(work), arrival.held
        if work.names or held.named_in_window or (held.rows and window != held.window):
            return collection.place(arrival.offer(work, window, Recipe()))
        return Counter()

    outcomes = list(each_page(pages, add, "Adding named leaves", task))
    fates = sum((outcome.value for outcome in outcomes if outcome.value), Counter[Placement]())
    problems = [outcome.error for outcome in outcomes if outcome.error]
    if not fates and not problems:
        raise LeafguiError("No leaf has a confirmed name yet. Press 1 to 5, or type a name.")
    notes = [f"Added {counted(fates.pop(Placement.ADDED, 0), 'leaf', 'leaves')} to {folder.name}."]
    notes += (f"{fate.value}: {fates[fate]}." for fate in Placement if fates[fate])
    if problems:
        notes.append(f"Failed: {len(problems)}.")
    return "\n".join([" ".join(notes), *problems])
