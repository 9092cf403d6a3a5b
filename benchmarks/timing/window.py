"""Trials of the real window, set up as `leafgui` sets it up."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.timing.cost import Cost, peak_bytes, resident_bytes, typical
from leafgui.core.parameters import Number
from leafgui.gui.shell.app import application
from leafgui.gui.shell.window import Window

_TICK_MS = 2
_QUIET_S = 0.4
_SORT_EVERY_S = 1
_SLIDER_STEPS = 30


class Stall(NamedTuple):
    """The longest that a timer had to wait, and how much of that the window's thread worked."""

    seconds: float = 0
    working_s: float = 0


class Driver:
    """A window, and its longest stall in each `place`."""

    def __init__(self) -> None:
        self.app = application()
        self.window = Window()
        self.window.show()
        self.app.processEvents()
        self.place = "loading the desk"
        self.stalls: dict[str, Stall] = {}
        self._last_tick = time.perf_counter(), time.thread_time()
        self._timer = QTimer(interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        self.window.reopen()

    @property
    def longest_stall_s(self) -> float:
        return max(self.stalls.values()).seconds

    def do(self, place: str, act: Callable[[], object]) -> None:
        """Do one thing, and wait for all that comes of it."""
        self.place = place
        act()
        self.settle()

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
        now = time.perf_counter(), time.thread_time()
        stall = Stall(now[0] - self._last_tick[0], now[1] - self._last_tick[1])
        self.stalls[self.place] = max(stall, self.stalls.get(self.place, Stall()))
        self._last_tick = now


@contextmanager
def driven() -> Iterator[Driver]:
    driver = Driver()
    try:
        driver.settle()
        yield driver
    finally:
        driver.window.close()


def drop(*scans: str) -> list[Cost]:
    """From the drop until outlines, and then a name, have been painted."""
    with driven() as driver:
        window, rounds = driver.window, []
        state, canvas = window.identify.state, window.identify.stage.canvas

        def painted(done: Callable[[], object], start: float) -> Cost:
            if not done():
                driver.until(done)
            driver.app.processEvents()
            return Cost(time.perf_counter() - start, peak_bytes())

        for scan in scans:
            start = time.perf_counter()
            window.open_paths([Path(scan)])
            outlines = painted(lambda: canvas.has_marks_on_screen, start)
            name = painted(lambda: state.shown.answer, start)
            driver.settle()
            window.context.pictures.close(window.context.pictures.pages)
            driver.settle()
            rounds.append((outlines, name))
        return [typical(costs) for costs in zip(*rounds, strict=True)]


def slider(photo: str, method: str) -> Cost:
    """From a step of the method's first slider until its preview has been painted."""
    with driven() as driver:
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


def batch(folder: str) -> tuple[Cost, float, list[int]]:
    """The longest stall, the seconds in all, and the memory in use as each page was done.

    The list is sorted in another way every second.
    """
    with driven() as driver:
        pictures, summaries = driver.window.context.pictures, driver.window.identify.batch.reviewed
        memory: list[int] = []

        def done() -> bool:
            memory.extend(resident_bytes() for _ in range(len(summaries) - len(memory)))
            return len(summaries) + len(pictures.errors) >= len(pictures.pages)

        def sort() -> None:
            order = driver.window.identify.listing.order
            order.setCurrentIndex((order.currentIndex() + 1) % order.count())
            order.activated.emit(order.currentIndex())

        driver.stalls.clear()
        sorting, start = QTimer(interval=1000 * _SORT_EVERY_S), time.perf_counter()
        sorting.timeout.connect(sort)
        sorting.start()
        driver.open(folder)
        driver.until(done)
        assert not pictures.errors
        return Cost(driver.longest_stall_s, peak_bytes()), time.perf_counter() - start, memory
