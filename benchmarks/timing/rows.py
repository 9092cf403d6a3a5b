"""The rows of the table of speeds, in Markdown."""

from benchmarks.timing.cost import Cost

HEADER = (
    "| Work | Time | Memory | Peer | Its time | Its memory | Result |",
    "|---|--:|--:|---|--:|--:|---|",
)


def faster(work: str, ours: Cost, name: str, peer: Cost) -> str:
    return row(work, ours, f"{peer.seconds / ours.seconds:.1f} times as fast", name, peer)


def within(work: str, ours: Cost, name: str, peer: Cost) -> str:
    return row(work, ours, f"{ours.seconds / peer.seconds:.1f} times as long", name, peer)


def row(work: str, ours: Cost, result: str = "", name: str = "", peer: Cost | None = None) -> str:
    return f"| {' | '.join([work, *_cells(ours), name, *_cells(peer), result])} |"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def _cells(cost: Cost | None) -> tuple[str, str]:
    return (_duration(cost.seconds), megabytes(cost.peak_bytes)) if cost else ("", "")


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
