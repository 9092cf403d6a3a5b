"""The inputs of the trials, made when first needed, and the processes that run them."""

import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from benchmarks.timing.cost import Cost, output_of, process_cost, typical
from benchmarks.timing.pages import A4_PX, write_page

PLATFORM = os.environ.get("QT_QPA_PLATFORM", "offscreen")
_SCANS = 12
_MODEL_FOLDERS = {"appearance": "LEAFGUI_MODEL", "tracer": "LEAFGUI_TRACER"}
_PHOTO_PX = 4000, 6000
# Both sides run as on a user's machine: with compiled modules, and nobody's choice of threads.
_UNSET = ("PYTHONDONTWRITEBYTECODE", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS")


@dataclass(frozen=True)
class Bench:
    data: Path
    scratch: Path
    batch_pages: int
    installed: Path | None = None
    """A home for every trial to start from."""

    @cached_property
    def with_models(self) -> "Bench":
        """With both models installed, from the folders that the environment names."""
        environment = self._environment()
        for model, variable in _MODEL_FOLDERS.items():
            install = ["-m", "leafgui", model, "install", os.environ[variable]]
            output_of(install, environment)
        return replace(self, installed=Path(environment["LEAFGUI_HOME"]))

    @cached_property
    def scans(self) -> list[Path]:
        return [self.page(seed, A4_PX) for seed in range(_SCANS)]

    @cached_property
    def photo(self) -> Path:
        return self.page(_SCANS, _PHOTO_PX)

    @cached_property
    def collection(self) -> Path:
        folder = self.scratch / "collection"
        add = ["-m", "leafgui", "collection", "add", folder, self.data / "porto"]
        if not folder.exists():
            output_of(add, self._environment())
        return folder

    def page(self, seed: int, size: tuple[int, int]) -> Path:
        path = self.scratch / f"{size[0]}-{seed}.jpg"
        return path if path.exists() else write_page(path, self.data, seed, size)

    def trial(self, name: str, *arguments: object) -> Any:
        """What the function `module:name` returns, in a process of its own."""
        command = ["-m", "benchmarks.timing", name, *arguments]
        return json.loads(output_of(command, self._environment()))

    def cost(self, name: str, *arguments: object) -> Cost:
        return Cost(*self.trial(name, *arguments))

    def race(self, *commands: Sequence[object], repeats: int) -> list[Cost]:
        """Whole processes by turns, after a round that warms the disk's cache and compiles."""
        rounds = [
            [process_cost(command, self._environment()) for command in commands]
            for _ in range(1 + repeats)
        ]
        return [typical(costs) for costs in zip(*rounds[1:], strict=True)]

    def _environment(self) -> dict[str, str]:
        """With a new home each time, so that no result is remembered."""
        kept = {name: value for name, value in os.environ.items() if name not in _UNSET}
        home = mkdtemp(dir=self.scratch)
        if self.installed:
            shutil.copytree(self.installed, home, copy_function=os.link, dirs_exist_ok=True)
        return kept | {"LEAFGUI_HOME": home, "QT_QPA_PLATFORM": PLATFORM}
