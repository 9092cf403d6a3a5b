"""Every benchmark, as Markdown: `python -m benchmarks DATA [PART...]`."""

import platform
from importlib import import_module
from importlib.metadata import version
from os import cpu_count, sysconf
from pathlib import Path

import click

from leafgui.runtime import share_the_cores

_MODULES = (
    "speed",
    "finding.segmentation",
    "finding.objects",
    "finding.outlines",
    "finding.touching",
    "finding.tracer",
    "measuring.calibration",
    "naming.paper",
    "naming.guide",
    "naming.scenes",
    "naming.recognition",
    "naming.misnamed",
    "measuring.terms",
    "measuring.axis",
    "measuring.herbivory",
    "measuring.lesions",
    "annotate.keywords",
    "annotate.annotating",
    "naming.scale",
    "live_game",
)
PARTS = {module.rpartition(".")[2]: module for module in _MODULES}
_LIBRARIES = ("numpy", "opencv-python-headless", "pillow", "PySide6-Essentials")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(data: Path, parts: tuple[str, ...]) -> None:
    """Run all the benchmarks, or those named, on the evaluation pictures in DATA."""
    share_the_cores()
    print(hardware())
    for part in parts or PARTS:
        print(f"\n## {part.capitalize()}\n")
        for line in import_module(f"benchmarks.{PARTS[part]}").report(data):
            print(line, flush=True)


def hardware() -> str:
    details = Path("/proc/cpuinfo").read_text("utf-8").splitlines()
    names = (line.partition(": ")[2] for line in details if line.startswith("model name"))
    memory_gb = sysconf("SC_PAGE_SIZE") * sysconf("SC_PHYS_PAGES") / 1e9
    return (
        f"{next(names, platform.machine())}, {cpu_count()} cores, {memory_gb:.0f} GB,"
        f" {platform.system()}. Python {platform.python_version()}, "
        + ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
        + "."
    )


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
