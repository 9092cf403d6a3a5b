"""Finding out whether a collection is whole."""

from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.task import Task
from leafgui.storage.collection.cache import damaged_caches
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.workflows.parallel import in_order
from leafgui.workflows.wording import counted


def check(collection: Collection, task: Task) -> list[str]:
    """What is damaged. Reads every crop and mask, and writes nothing."""
    if faults := collection.faults():
        return [f"The catalogue of {collection.folder} is damaged: {fault}" for fault in faults]

    def damage(specimen: Specimen) -> str | None:
        try:
            collection.pressed(specimen)
        except LeafguiError as error:
            return str(error)
        return None

    specimens = collection.specimens()
    found = task.track("Checking specimens", in_order(damage, specimens), len(specimens))
    return [problem for problem in found if problem]


def summary(collection: Collection, problems: list[str]) -> str:
    """The result of a check, and what else is worth knowing though it harms no specimen."""
    specimens = collection.specimens()
    found = counted(len(problems), "problem") if problems else "no problems"
    lines = [f"Checked {counted(len(specimens), 'specimen')}: {found}."]
    if gone := [s for s in dict.fromkeys(s.source for s in specimens) if not original_exists(s)]:
        lines.append(
            f"Originals moved or missing: {len(gone):,}, such as {gone[0]}."
            " Their specimens keep their own crops and masks."
        )
    for path in damaged_caches(collection.folder):
        lines.append(f"The cache {path.name} is damaged. It is rebuilt when it is next needed.")
    return "\n".join(lines)


def original_exists(source: str) -> bool:
    """For a picture inside a zip, whether the zip does."""
    try:
        return any(path.is_file() for path in (Path(source), *Path(source).parents))
    except OSError:
        return False
