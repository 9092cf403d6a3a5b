"""A mask and its overlay as files, each marked with the page that it was made from."""

from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from leafgui.core.arrays import RGB, Array
from leafgui.storage.files import replacing
from leafgui.storage.images.loader import JPEG_QUALITY, decode
from leafgui.storage.signatures import MASK, OVERLAY, mark_for


def mask_paths(folder: Path, stem: str) -> tuple[Path, Path]:
    return folder / (stem + MASK), folder / (stem + OVERLAY)


def write_mask_pair(folder: Path, stem: str, origin: str, mask: Array, overlay: RGB) -> Path:
    """Returns the mask's path."""
    mask_path, overlay_path = mask_paths(folder, stem)
    mark, text = mark_for(origin), PngInfo()
    text.add_text("Comment", mark)
    with replacing(mask_path) as file:
        Image.fromarray(mask).save(file, "PNG", compress_level=3, pnginfo=text)
    with replacing(overlay_path) as file:
        Image.fromarray(overlay).save(file, "JPEG", quality=JPEG_QUALITY, comment=mark)
    return mask_path


def overlay_of(mask: Path) -> RGB:
    return decode(mask.with_name(mask.name.removesuffix(MASK) + OVERLAY).read_bytes())
