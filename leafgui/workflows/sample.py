"""The page behind "Try a sample"."""

from pathlib import Path

from leafgui.core.drawn import sample_page
from leafgui.storage.files import user_folder, write_bytes
from leafgui.storage.images import encode_png


def write_sample() -> Path:
    path = user_folder() / "Drawn sample leaves.png"
    page = sample_page()
    write_bytes(path, encode_png(page.rgb, dpi=page.tag.dpi if page.tag else None))
    return path
