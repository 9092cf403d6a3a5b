"""The list of workspaces, from which the rail and the View menu are made."""

from dataclasses import dataclass
from importlib import import_module
from inspect import signature
from typing import Any

from leafgui.gui.context import Workspace


@dataclass(frozen=True)
class WorkspaceEntry:
    """The title Quiz stands for the class `QuizWorkspace` in `gui/quiz/workspace.py`."""

    title: str
    icon: str
    key: str
    purpose: str
    needs: tuple[str, ...] = ()
    """The modules and packages of the lower layers that are worth importing in the background."""
    shares: tuple[str, ...] = ()
    """The folders of `gui` that it is built from, besides its own."""

    @property
    def folders(self) -> tuple[str, ...]:
        return *self.shares, self.title.lower()

    def build(self, **offered: Any) -> Workspace:
        """Imported only now, so that the window opens quickly. It is given what it asks for."""
        module = import_module(f"leafgui.gui.{self.title.lower()}.workspace")
        kind: type[Workspace] = getattr(module, f"{self.title}Workspace")
        return kind(*(offered[name] for name in signature(kind).parameters))


RESEARCH = (
    WorkspaceEntry(
        "Identify",
        "leaf",
        "Ctrl+1",
        "Find, measure and name leaves",
        needs=("workflows.pages", "workflows.identify", "workflows.export", "workflows.collection"),
        shares=("widgets", "canvas", "pictures", "correcting", "panels"),
    ),
    WorkspaceEntry(
        "Measure",
        "ruler-square",
        "Ctrl+7",
        "Take scans to one table of traits",
        needs=("workflows.measure",),
    ),
    WorkspaceEntry("Collection", "archive-outline", "Ctrl+3", "Keep named leaves as references"),
)
TEACHING = (
    WorkspaceEntry(
        "Explain",
        "lightbulb-on-outline",
        "Ctrl+6",
        "See each step to a name",
        needs=("core.explain", "core.drawn", "workflows.annotate"),
    ),
    WorkspaceEntry(
        "Annotate",
        "tag-outline",
        "Ctrl+2",
        "Give keywords to a picture’s regions",
        needs=("workflows.annotate",),
    ),
    WorkspaceEntry(
        "Compare",
        "chart-box-outline",
        "Ctrl+4",
        "Score the methods on a collection",
        needs=("workflows.evaluate",),
    ),
    WorkspaceEntry(
        "Quiz",
        "trophy-outline",
        "Ctrl+5",
        "Try to beat the machine",
        needs=("workflows.quiz", "workflows.game.host", "workflows.game.screen"),
        shares=("game",),
    ),
)
WORKSPACES = {entry.title: entry for entry in (*RESEARCH, *TEACHING)}
