"""The speed of the window."""

from collections.abc import Iterator
from statistics import median

from benchmarks.timing.bench import Bench
from benchmarks.timing.cost import Cost
from benchmarks.timing.pages import write_copies, write_crowd
from benchmarks.timing.rows import megabytes, row, within

_CROWD = 600
_NOTICED_S = 0.05


def start(bench: Bench) -> Iterator[str]:
    command = ["-m", "benchmarks.timing.start"]
    commands = command, [*command, bench.scans[0]], [*command, "bare"]
    ours, outlined, peer = bench.race(*commands, repeats=7)
    yield within("Start to a usable window", ours, "Bare PySide6 window", peer)
    yield row("Start with an A4 scan, to its outlines", outlined)


def drop(bench: Bench) -> Iterator[str]:
    decoding = bench.cost("calls:decoding", *bench.scans)
    outlines, name = (Cost(*each) for each in bench.with_models.trial("window:drop", *bench.scans))
    yield within("A dropped A4 scan, to its outlines", outlines, "Pillow decoding it", decoding)
    yield within("The same, to the first leaf's name", name, "Pillow decoding it", decoding)
    _, name = (Cost(*each) for each in bench.trial("window:drop", *bench.scans))
    yield within("The same, with no model installed", name, "Pillow decoding it", decoding)


def slider(bench: Bench) -> Iterator[str]:
    for method in ("threshold", "region-growing"):
        cost = bench.cost("window:slider", bench.photo, method)
        yield row(f"Slider to preview, 24 megapixels: `{method}`", cost)


def stalls(bench: Bench) -> Iterator[str]:
    crowd = write_crowd(bench.scratch / "crowd.png", _CROWD)
    inputs = bench.scans[0], bench.photo, crowd, bench.collection
    found, peak = bench.with_models.trial("tour:tour", *inputs)
    place = max(found, key=found.get)
    seconds, working_s = found[place]
    over = sum(wait > _NOTICED_S for wait, _ in found.values())
    yield row(
        "Longest stall: a tour of every workspace",
        Cost(seconds, peak),
        f"{place}, working for {1000 * working_s:.0f} ms of it;"
        f" {over} of {len(found)} steps took over {1000 * _NOTICED_S:.0f} ms",
    )


def batch(bench: Bench) -> Iterator[str]:
    folder, count = bench.scratch / "batch", bench.batch_pages
    write_copies(bench.scans, folder, count)
    stall, seconds, memory = bench.with_models.trial("window:batch", folder)
    stall, tenth = Cost(*stall), max(1, count // 10)
    early, late = median(memory[tenth : 2 * tenth]), median(memory[-tenth:])
    yield row(f"Longest stall: sorting {count:,} A4 pages during their batch", stall)
    yield row(
        f"A batch of {count:,} A4 pages in the window, with both models",
        Cost(seconds, stall.peak_bytes),
        f"{count / seconds:.1f} pages a second; {megabytes(early)} early, {megabytes(late)} late",
    )
