"""When a model that is not installed would give better answers, and what to say of it."""

from typing import Any

from leafgui.core.models import TRACER_MODEL, Model
from leafgui.storage.guide import read_guide
from leafgui.storage.models import is_installed
from leafgui.workflows.identify.identify import Search

GAIN = (
    "on scans of European trees the right species is first for about 8 leaves in 10 with it,"
    " and 6 in 10 without"
)


def missed_model(search: Search) -> Model[Any] | None:
    """The model that would join this search for a leaf in colour, were it installed."""
    partner = search.descriptor.joined_by
    if not (partner and partner.model and search.appearance) or is_installed(partner.model):
        return None
    own_guide = None if search.collection else search.guide
    only_outlines = own_guide and partner.cache_key not in read_guide(own_guide).means
    return None if only_outlines else partner.model


def tracer_invitation(is_scene: bool) -> str:
    why = "The background is not plain, so leaves may be missed or badly outlined. " * is_scene
    size_mb = TRACER_MODEL.size_mb
    return f"{why}The tracer ({size_mb} MB, from Hugging Face) outlines a leaf on any background."


def invitation(model: Model[Any]) -> str:
    return f"The {model.title} ({model.size_mb} MB, from Hugging Face) would help: {GAIN}."
