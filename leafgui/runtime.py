"""Settings of the whole process."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


def share_the_cores() -> None:
    """Pages run in parallel, so BLAS threads would only spin. Call it before importing NumPy."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def lasting_imports() -> Iterator[None]:
    """Keep the garbage collector from searching modules, while they load and ever after."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
