"""The speed of finding, measuring and describing leaves, with no model."""

from collections.abc import Iterator
from math import prod, sqrt

from benchmarks.timing.bench import Bench
from benchmarks.timing.pages import A4_PX
from benchmarks.timing.rows import faster, row, within


def scans(bench: Bench) -> Iterator[str]:
    commands = "measure", "identify"
    *ours, peer = bench.race(
        *(["-m", "leafgui", command, "--json", *bench.scans] for command in commands),
        ["-m", "benchmarks.timing.skimage_peer", *bench.scans],
        repeats=5,
    )
    for command, cost in zip(commands, ours, strict=True):
        yield faster(f"Twelve A4 scans through `{command}`", cost, "scikit-image script", peer)


def page(bench: Bench) -> Iterator[str]:
    ours, peer = (bench.cost(f"calls:{name}", *bench.scans) for name in ("matches", "decoding"))
    yield within("One A4 page, warm, to ranked matches", ours, "Pillow decoding it", peer)


def large(bench: Bench) -> Iterator[str]:
    size = round(A4_PX[0] * sqrt(10)), round(A4_PX[1] * sqrt(10))
    ours, peer = (bench.cost("calls:matches", x) for x in (bench.page(0, size), bench.scans[0]))
    work = f"A page of {prod(size) / 1e6:.0f} megapixels"
    yield within(work, ours, "A tenth of the pixels", peer)
    yield row(work, ours, f"{ours.peak_bytes / prod(size):.1f} bytes a pixel")


def fourier(bench: Bench) -> Iterator[str]:
    ours, peer = (bench.cost(f"calls:{n}", bench.scans[0]) for n in ("fourier", "pyefd_fourier"))
    yield faster("Fourier descriptors, order 128", ours, "pyefd", peer)


def zernike(bench: Bench) -> Iterator[str]:
    peer = bench.cost("calls:mahotas_zernike", bench.scans[0])
    for name, way in (("of_every_pixel", "every pixel"), ("descriptor", "the descriptor")):
        ours = bench.cost(f"calls:zernike_{name}", bench.scans[0])
        yield faster(f"Zernike moments, order 20, 256 pixels: {way}", ours, "mahotas", peer)
