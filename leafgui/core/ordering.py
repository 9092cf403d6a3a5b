"""The order in which people expect names."""

import re
import unicodedata


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Puts leaf2 before leaf10, whatever the letter case."""
    pieces = re.split(r"(\d+)", unicodedata.normalize("NFC", name).casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name
