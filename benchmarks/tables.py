"""Lines of the Markdown tables that the benchmarks print."""

from collections.abc import Sequence

from leafgui.core.evaluation.scores import wilson

SHARES = "Set", "Measure", "Result", "95% interval"
"""The usual titles over `share_row`."""


def heading(*titles: str) -> tuple[str, str]:
    return row(*titles), "|" + "---|" * len(titles)


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def share_row(name: str, measure: str, passes: Sequence[bool]) -> str:
    return row(name, measure, *share_cells(passes))


def share_cells(passes: Sequence[bool]) -> tuple[str, str]:
    """How many passed, and the 95% interval of their share."""
    share = sum(passes) / len(passes)
    low, high = wilson(share, len(passes))
    return f"{sum(passes)} of {len(passes)} ({share:.1%})", f"{low:.1%} to {high:.1%}"
