"""A trial that must be alone in its module, so that nothing has imported NumPy before it."""

import time
from importlib import import_module

from benchmarks.timing.cost import Cost, peak_bytes


def numpy() -> Cost:
    start = time.perf_counter()
    import_module("numpy")
    return Cost(time.perf_counter() - start, peak_bytes())
