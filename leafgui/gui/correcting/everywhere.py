"""Changing the recipes of all the open pages at once."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from leafgui.core.work.recipe import Recipe
from leafgui.gui.context import AppContext
from leafgui.gui.widgets.theme import Tone
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted


def edit_every_page(
    context: AppContext, text: str, news: str, change: Callable[[Recipe], Recipe]
) -> None:
    """Change each page that can be read, as one step to undo. The notice starts with `news`."""
    log = context.worklog
    if not (shown := context.pictures.current):
        return

    def edit(pages: Iterable[Page]) -> None:
        works = {}
        for page in pages:
            if (recipe := change(log[page].recipe)) != log[page].recipe:
                works[page] = replace(log[page], recipe=recipe)
        if works:
            log.edit(shown, text, works)
            notice = f"{news} on {counted(len(works), 'picture')}."
            context.notify(notice, Tone.SUCCESS, ("Undo", log.undoer(shown)))

    log.once_known(context.pictures.pages, shown, edit)
