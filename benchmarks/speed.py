"""Time and peak memory, beside each peer's in the same run.

Single rows: `python -m benchmarks.speed DATA [ROW...] [--batch PAGES]`.
"""

from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from math import prod, sqrt
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmarks.timing.bench import PLATFORM, Bench
from benchmarks.timing.cost import Cost
from benchmarks.timing.pages import A4_PX, write_copies

BATCH_PAGES = 2000
_PROMPT_S = 0.05
_MOST_BATCH_BYTES, _MOST_GROWTH = 1.5e9, 1.1
_PEERS = ("scikit-image", "pyefd", "mahotas")

_NOTES = """
Times are medians by the clock, and memory is the peak of the whole process. Each page is a JPEG of
six Swedish leaves, enlarged and laid on noisy paper. The window runs on Qt's `{platform}` platform,
and a stall is the longest gap between the ticks of a 2 ms timer. The peers are {peers}.

- **Twelve scans.** Leafgui finds, measures and names every leaf, on all cores, and prints JSON. The
  script reads, thresholds, labels, traces and runs pyefd at order 20, on one core.
- **One page.** From the file to five ranked species a leaf. The peer is Pillow, from file to array.
- **Fourier.** Both start from the same outline, and give 128 harmonics with place, size, rotation
  and start taken out. Leafgui resamples to 2,048 points for an FFT; pyefd sums over every point.
- **Zernike.** Both give 121 magnitudes of the same mask. Leafgui keeps its polynomials from call to
  call, and mahotas works them out each time. The first row sums over the same pixels as mahotas.
  The second is `region-zernike` itself, which first centres the region and redraws it at 96 pixels.
"""


def report(data: Path, rows: Sequence[str] = (), batch: int = BATCH_PAGES) -> Iterator[str]:
    yield "| Work | Time | Memory | Peer | Its time | Its memory | Result | Target | Met |"
    yield "|---|--:|--:|---|--:|--:|---|---|---|"
    with TemporaryDirectory() as scratch:
        bench = Bench(data, Path(scratch), batch)
        for row in rows or ROWS:
            yield from ROWS[row](bench)
    peers = ", ".join(f"{name} {version(name)}" for name in _PEERS)
    yield _NOTES.format(platform=PLATFORM, peers=peers).rstrip()


def _scans(bench: Bench) -> Iterator[str]:
    ours, peer = bench.race(
        ["-m", "leafgui", "identify", "--json", *bench.scans],
        ["-m", "benchmarks.timing.skimage_peer", *bench.scans],
        repeats=3,
    )
    yield _faster("Twelve A4 scans, whole process", ours, "scikit-image script", peer, 5)


def _page(bench: Bench) -> Iterator[str]:
    ours, peer = (bench.cost(f"calls:{name}", *bench.scans) for name in ("matches", "decoding"))
    yield _within("One A4 page, warm, to ranked matches", ours, "Decoding it", peer, 4)


def _fourier(bench: Bench) -> Iterator[str]:
    ours, peer = (bench.cost(f"calls:{n}", bench.scans[0]) for n in ("fourier", "pyefd_fourier"))
    yield _faster("Fourier descriptors, order 128", ours, "pyefd", peer, 10)


def _zernike(bench: Bench) -> Iterator[str]:
    peer = bench.cost("calls:mahotas_zernike", bench.scans[0])
    for name, way in (("of_every_pixel", "every pixel"), ("descriptor", "the descriptor")):
        ours = bench.cost(f"calls:zernike_{name}", bench.scans[0])
        yield _faster(f"Zernike moments, order 20, 256 pixels: {way}", ours, "mahotas", peer, 20)


def _slider(bench: Bench) -> Iterator[str]:
    for method in ("threshold", "region-growing"):
        cost = bench.cost("window:slider", bench.photo, method)
        yield _prompt(f"Slider to preview, 24 megapixels: `{method}`", cost)


def _loading(bench: Bench) -> Iterator[str]:
    cost = bench.cost("window:loading", bench.scans[0], bench.photo)
    yield _prompt("Longest stall: loading A4, then 24 megapixels", cost)


def _compare(bench: Bench) -> Iterator[str]:
    yield _prompt(
        "Longest stall: Compare, on Porto", bench.cost("window:comparing", bench.collection)
    )


def _start(bench: Bench) -> Iterator[str]:
    start = ["-m", "benchmarks.timing.start"]
    ours, peer = bench.race(start, [*start, "bare"], repeats=7)
    yield _within("Start to a usable window", ours, "Bare PySide6 window", peer, 3)


def _large(bench: Bench) -> Iterator[str]:
    size = round(A4_PX[0] * sqrt(10)), round(A4_PX[1] * sqrt(10))
    ours, peer = (bench.cost("calls:matches", x) for x in (bench.page(0, size), bench.scans[0]))
    work, per_pixel = f"A page of {prod(size) / 1e6:.0f} megapixels", ours.peak_bytes / prod(size)
    yield _within(work, ours, "A tenth of the pixels", peer, 12)
    yield _row(work, ours, f"{per_pixel:.1f} bytes a pixel", "At most 12", per_pixel <= 12)


def _batch(bench: Bench) -> Iterator[str]:
    folder, count = bench.scratch / "batch", bench.batch_pages
    write_copies(bench.scans, folder, count)
    stall, seconds, memory = bench.trial("window:batch", folder)
    stall, tenth = Cost(*stall), max(1, count // 10)
    early, late = median(memory[tenth : 2 * tenth]), median(memory[-tenth:])
    yield _prompt(f"Longest stall: a batch of {count:,} A4 pages", stall)
    yield _row(
        f"A batch of {count:,} A4 pages in the window",
        Cost(seconds, stall.peak_bytes),
        f"{count / seconds:.1f} pages a second; {_megabytes(early)} early, {_megabytes(late)} late",
        "Flat, under 1.5 GB",
        late <= _MOST_GROWTH * early and stall.peak_bytes < _MOST_BATCH_BYTES,
    )


ROWS: dict[str, Callable[[Bench], Iterator[str]]] = {
    "scans": _scans,
    "page": _page,
    "fourier": _fourier,
    "zernike": _zernike,
    "slider": _slider,
    "loading": _loading,
    "compare": _compare,
    "start": _start,
    "large": _large,
    "batch": _batch,
}


def _faster(work: str, ours: Cost, name: str, peer: Cost, least: float) -> str:
    ratio = peer.seconds / ours.seconds
    result = f"{ratio:.1f} times as fast"
    return _row(work, ours, result, f"At least {least}", ratio >= least, name, peer)


def _within(work: str, ours: Cost, name: str, peer: Cost, most: float) -> str:
    ratio = ours.seconds / peer.seconds
    result = f"{ratio:.1f} times as long"
    return _row(work, ours, result, f"At most {most}", ratio <= most, name, peer)


def _prompt(work: str, ours: Cost) -> str:
    return _row(work, ours, "", _duration(_PROMPT_S), ours.seconds <= _PROMPT_S)


def _row(
    work: str,
    ours: Cost,
    result: str,
    target: str,
    met: bool,
    name: str = "",
    peer: Cost | None = None,
) -> str:
    cells = [work, *_cells(ours), name, *_cells(peer), result, target, "Yes" if met else "**No**"]
    return f"| {' | '.join(cells)} |"


def _cells(cost: Cost | None) -> tuple[str, str]:
    return (_duration(cost.seconds), _megabytes(cost.peak_bytes)) if cost else ("", "")


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def _megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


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
