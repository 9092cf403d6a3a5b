"""What every picture format refuses before decoding."""

MAX_MEGAPIXELS = 300
MAX_PAGES = 500
CUT_OFF = "the file is cut off or damaged"


class RefusedError(Exception):
    """Why a file cannot be loaded. The loader adds the file's name."""


def check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise RefusedError(
            f"{width:,} × {height:,} pixels is over the limit of {MAX_MEGAPIXELS} megapixels"
        )


def check_pages(count: int, wanted: int = 1) -> None:
    if count > MAX_PAGES:
        raise RefusedError(f"it has more than the limit of {MAX_PAGES} pages")
    if not 1 <= wanted <= count:
        raise RefusedError(f"there is no page {wanted}: it has {count}")
