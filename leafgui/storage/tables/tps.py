"""Outlines in Rohlf's TPS format, as geomorph and Momocs read it."""

import re

from leafgui.core.arrays import Points

# Momocs takes a line for one of these wherever in it the capitals stand.
_KEYWORDS = re.compile("LM|ID|IMAGE|SCALE|CURVE|POINTS|OUTLINES")


def tps_block(number: int, outline: Points, mm_per_px: float | None, comment: str) -> bytes:
    """One specimen. TPS has y upwards, and a negative coordinate there means a missing one."""
    upright = outline * (1, -1)
    lines = [
        f"LM={len(outline)}",
        *(f"{x:.3f} {y:.3f}" for x, y in upright - upright.min(axis=0)),
        f"ID={number}",
        *([f"SCALE={mm_per_px:.10f}"] if mm_per_px else []),
        f"COMMENT={_inert(comment)}",
    ]
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "replace")


def _inert(text: str) -> str:
    """On one line, with nothing that a reader would take for a field or an opening quote."""
    words = "".join(c if c.isprintable() and c not in "=\"'" else " " for c in text).split()
    return _KEYWORDS.sub(lambda found: found[0].lower(), " ".join(words))
