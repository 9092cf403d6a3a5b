"""Settings of the whole process."""

import gc
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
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


@contextmanager
def building_colour_tables() -> Iterator[None]:
    """OpenCV's first conversion to Lab takes as long as two scans do to decode. Do it meanwhile."""
    import cv2
    import numpy as np

    builder = Thread(target=cv2.cvtColor, args=(np.zeros((1, 1, 3), np.uint8), cv2.COLOR_RGB2Lab))
    cv2.setNumThreads(1)  # Or its pool of threads would start, and rule out a fork.
    builder.start()
    try:
        yield
    finally:
        builder.join()
        cv2.setNumThreads(-1)


def reuse_freed_memory() -> None:
    """glibc returns each page's arrays to the system, which must then clear them for the next."""
    if platform.libc_ver()[0] == "glibc":
        from ctypes import CDLL

        CDLL(None).mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        CDLL(None).mallopt(_M_TRIM_THRESHOLD, 128 << 20)
