"""Settings of the whole process."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

_is_worker = False


class MainProcessNeeded(BaseException):
    """Not a failure, so it passes the handlers of failures on its way out of a worker process."""


def become_worker() -> None:
    global _is_worker
    _is_worker = True


def require_main_process() -> None:
    """Call it before what must happen only once, or be remembered. A worker hands its item back."""
    if _is_worker:
        raise MainProcessNeeded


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
