"""The speed of the window."""

from collections.abc import Iterator
from statistics import median

from benchmarks.timing.bench import Bench
from benchmarks.timing.cost import Cost
from benchmarks.timing.pages import write_copies
from benchmarks.timing.rows import megabytes, row, within


def start(bench: Bench) -> Iterator[str]:
    command = ["-m", "benchmarks.timing.start"]
    ours, peer = bench.race(command, [*command, "bare"], repeats=7)
    yield within("Start to a usable window", ours, "Bare PySide6 window", peer)


def slider(bench: Bench) -> Iterator[str]:
    for method in ("threshold", "region-growing"):
        cost = bench.cost("window:slider", bench.photo, method)
        yield row(f"Slider to preview, 24 megapixels: `{method}`", cost)


def loading(bench: Bench) -> Iterator[str]:
    cost = bench.cost("window:loading", bench.scans[0], bench.photo)
    yield row("Longest stall: loading A4, then 24 megapixels", cost)


def compare(bench: Bench) -> Iterator[str]:
    yield row("Longest stall: Compare, on Porto", bench.cost("window:comparing", bench.collection))


def batch(bench: Bench) -> Iterator[str]:
    folder, count = bench.scratch / "batch", bench.batch_pages
    write_copies(bench.scans, folder, count)
    stall, seconds, memory = bench.trial("window:batch", folder)
    stall, tenth = Cost(*stall), max(1, count // 10)
    early, late = median(memory[tenth : 2 * tenth]), median(memory[-tenth:])
    yield row(f"Longest stall: a batch of {count:,} A4 pages", stall)
    yield row(
        f"A batch of {count:,} A4 pages in the window",
        Cost(seconds, stall.peak_bytes),
        f"{count / seconds:.1f} pages a second; {megabytes(early)} early, {megabytes(late)} late",
    )
