"""Time and peak memory, beside each peer's in the same run. docs/benchmarks.md has the methods.

Single rows: `python -m benchmarks.speed DATA [ROW...] [--batch PAGES]`.
"""

from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import distributions, version
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.timing import model_rows, page_rows, window_rows
from benchmarks.timing.bench import PLATFORM, Bench
from benchmarks.timing.rows import HEADER

BATCH_PAGES = 2000
_PEERS = ("scikit-image", "pyefd", "mahotas", "torch", "transformers")

ROWS: dict[str, Callable[[Bench], Iterator[str]]] = {
    "scans": page_rows.scans,
    "page": page_rows.page,
    "large": page_rows.large,
    "fourier": page_rows.fourier,
    "zernike": page_rows.zernike,
    "naming": model_rows.naming,
    "appearance": model_rows.appearance,
    "tracer": model_rows.tracer,
    "guide": model_rows.guide,
    "start": window_rows.start,
    "slider": window_rows.slider,
    "drop": window_rows.drop,
    "stalls": window_rows.stalls,
    "batch": window_rows.batch,
}


def report(data: Path, rows: Sequence[str] = (), batch: int = BATCH_PAGES) -> Iterator[str]:
    yield from HEADER
    with TemporaryDirectory() as scratch:
        bench = Bench(data, Path(scratch), batch)
        for row in rows or ROWS:
            yield from ROWS[row](bench)
    peers = ", ".join(f"{name} {version(name)}" for name in _PEERS if any(distributions(name=name)))
    yield f"\nThe window ran on Qt's `{PLATFORM}` platform. The peers are {peers}."


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--batch", type=click.IntRange(10), default=BATCH_PAGES, help="Pages in the batch.")
def main(data: Path, rows: Sequence[str], batch: int) -> None:
    """Time all the rows, or those named."""
    for line in report(data, rows, batch):
        print(line, flush=True)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.speed")
