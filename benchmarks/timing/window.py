"""Trials of the real window, set up as `leafgui` sets it up."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.timing.cost import Cost, peak_bytes, resident_bytes
from leafgui.core.parameters import Number
from leafgui.gui.shell.app import application
from leafgui.gui.shell.window import Window

_TICK_MS = 2
_QUIET_S = 0.4
_SLIDER_STEPS = 30


class Driver:
    """A window, and the longest that a timer has had to wait for it."""

    def __init__(self) -> None:
        gc.freeze()
        self.app = application()
        self.window = Window()
        self.window.show()
        self.longest_stall_s = 0.0
        self._last_tick = time.perf_counter()
        self._timer = QTimer(interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def until(self, done: Callable[[], object]) -> None:
        loop = QEventLoop()

        def look() -> None:
            if done():
                loop.quit()

        self._timer.timeout.connect(look)
        loop.exec()
        self._timer.timeout.disconnect(look)

    def settle(self) -> None:
        """Wait until there has been no job for a while."""
        last_busy = time.perf_counter()

        def quiet() -> bool:
            nonlocal last_busy
            if self.window.context.jobs.busy():
                last_busy = time.perf_counter()
            return time.perf_counter() - last_busy > _QUIET_S

        self.until(quiet)

    def open(self, path: str) -> None:
        self.window.open_paths([Path(path)])
        self.until(
            lambda: (
                self.window.identify.state.shown.identification
                or self.window.context.pictures.errors
            )
        )
        assert not self.window.context.pictures.errors

    def _tick(self) -> None:
        now = time.perf_counter()
        self.longest_stall_s = max(self.longest_stall_s, now - self._last_tick)
        self._last_tick = now


@contextmanager
def _driven() -> Iterator[Driver]:
    driver = Driver()
    driver.settle()
    driver.longest_stall_s = 0
    try:
        yield driver
    finally:
        driver.window.close()


def slider(photo: str, method: str) -> Cost:
    """From a step of the method's first slider until its preview has been painted."""
    with _driven() as driver:
        state = driver.window.identify.state
        driver.open(photo)
        state.edit("segmentation", state.recipe.with_method(method))
        driver.settle()
        number = next(each for each in state.recipe.parameters if isinstance(each, Number))

        def seconds_for(value: int) -> float:
            start, before = time.perf_counter(), state.overlay
            state.edit(number.key, state.recipe.with_setting(number.key, value), slider=number.key)
            driver.until(lambda: state.overlay is not before)
            driver.app.processEvents()
            return time.perf_counter() - start

        sweep = np.linspace(number.low, number.high, _SLIDER_STEPS + 2)[1:-1]
        times = [seconds_for(value) for value in sorted({round(value) for value in sweep})]
        return Cost(median(times), peak_bytes())


def loading(*paths: str) -> Cost:
    with _driven() as driver:
        for path in paths:
            driver.open(path)
            driver.settle()
        return Cost(driver.longest_stall_s, peak_bytes())


def comparing(collection: str) -> Cost:
    """Open Compare, let it describe and score the collection, and look at each of its pages."""
    with _driven() as driver:
        driver.window.context.open_collection(Path(collection))
        driver.settle()
        workspace = driver.window.go_to("Compare")
        for page in range(workspace.tabs.count()):
            workspace.tabs.setCurrentIndex(page)
            driver.settle()
        assert workspace.state.comparison
        return Cost(driver.longest_stall_s, peak_bytes())


def batch(folder: str) -> tuple[Cost, float, list[int]]:
    """The longest stall, the seconds in all, and the memory in use as each page was done."""
    with _driven() as driver:
        pictures, summaries = driver.window.context.pictures, driver.window.identify.batch.reviewed
        memory: list[int] = []

        def done() -> bool:
            memory.extend(resident_bytes() for _ in range(len(summaries) - len(memory)))
            return len(summaries) + len(pictures.errors) >= len(pictures.pages)

        start = time.perf_counter()
        driver.open(folder)
        driver.until(done)
        assert not pictures.errors
        return Cost(driver.longest_stall_s, peak_bytes()), time.perf_counter() - start, memory
