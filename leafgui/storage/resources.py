"""Where the files that ship with Leafgui are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def resource(name: str) -> Path:
    return _shipped("resources") / name


def manual_page(name: str) -> Path:
    return _shipped("docs") / name


def _shipped(folder: str) -> Path:
    """It lies beside the package in a checkout, and in it once installed."""
    return _PACKAGE / folder if (_PACKAGE / folder).is_dir() else _PACKAGE.parent / folder
