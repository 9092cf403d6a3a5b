"""Making a guide from named leaves."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.guide.guide import Guide
from leafgui.core.guide.member import Member
from leafgui.core.guide.summary import FEWEST_LEAVES, form_of, guide_of, in_forms
from leafgui.core.recognition.space import Priors
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.species.tables import look_up
from leafgui.workflows.guide.members import MemberReader
from leafgui.workflows.parallel import in_order


def build_guide(
    sources: Sequence[Path],
    recipe: Recipe,
    task: Task,
    *,
    leave_out: Collection[str] = (),
    correct_names: bool = False,
    credit: str = "",
    appearance: bool = True,
    group_by: re.Pattern[str] | None = None,
) -> tuple[Guide, list[str]]:
    """A guide with a form for each species of each source, and notes on what was left out."""

    def name(given: str) -> str:
        return "" if given in leave_out else look_up(given).name if correct_names else given

    reader = MemberReader(recipe, name, appearance, plant_in=group_by)
    leaves, problems = [], []
    for source in sources:
        members, failed = reader.read(source, task)
        # The user chose the leaves, but Leafgui cut the leaflets, and may have cut them badly.
        forms = in_forms([m for m in members if not (m.origin.leaflet and m.origin.fault)])
        few = {m.origin.species for m in members} - {form[0].origin.species for form in forms}
        problems += failed
        problems += (
            f"{s}: a guide needs {FEWEST_LEAVES} leaves of a species." for s in sorted(few)
        )
        leaves += forms
    if not leaves:
        raise LeafguiError(f"No species has the {FEWEST_LEAVES} leaves that a guide needs.")
    return summarised(leaves, credit, task), problems


def summarised(
    leaves: Sequence[Sequence[Member]], credit: str, task: Task, priors: Priors | None = None
) -> Guide:
    """`leaves` are those of each form."""
    leaves = sorted(leaves, key=lambda form: form[0].origin.species)
    forms = list(task.track("Averaging", in_order(form_of, leaves), len(leaves)))
    return guide_of(forms, leaves, credit, priors)
