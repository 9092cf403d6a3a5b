"""What every stored format does about its version."""

from pathlib import Path

from leafgui import LeafguiError


def refuse_newer(path: Path, found: int, known: int) -> None:
    """A later format would be misread, and then perhaps written over."""
    if found > known:
        raise LeafguiError(f"{path} was made by a newer Leafgui. Update to open it.")
