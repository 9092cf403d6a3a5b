"""Telling the user of a command which missing models would have helped."""

from typing import Any

from leafgui.cli.console import Console
from leafgui.core.analysis import Analysis
from leafgui.core.models import TRACER_MODEL, Model
from leafgui.storage.models import is_installed
from leafgui.workflows.identify.invitation import invitation, tracer_invitation


class ModelHints:
    """A line for each, however many pages it would have helped with."""

    def __init__(self, for_colour: Model[Any] | None = None) -> None:
        self._for_colour = for_colour
        self.advice: dict[str, str] = {}

    def advice_for(self, analysis: Analysis) -> dict[str, str]:
        """By the key of each model that is missed."""
        advice = {}
        in_colour = analysis.scene or any(leaf.cutout.in_colour for leaf in analysis.leaves)
        if self._for_colour and in_colour:
            advice[self._for_colour.key] = invitation(self._for_colour)
        if not (analysis.segmentation.plain or is_installed(TRACER_MODEL)):
            advice[TRACER_MODEL.key] = tracer_invitation(is_scene=True)
        return advice

    def consider(self, analysis: Analysis) -> None:
        self.advice |= self.advice_for(analysis)

    def tell(self, console: Console) -> None:
        for key, advice in sorted(self.advice.items()):
            console.note(f"{advice} Get it with: leafgui {key} download")
