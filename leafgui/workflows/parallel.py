"""Using every core, with flat memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Each worker holds a decoded page, so memory sets the limit before the cores do.
_WORKERS = min(os.cpu_count() or 1, 8)


def in_order(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map` on all cores, never more than a few items ahead of the reader.

    Threads are enough, since decoders, OpenCV and NumPy release the interpreter's lock.
    """
    pool = ThreadPoolExecutor(_WORKERS)
    waiting: deque[Future[R]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(function, item))
            if len(waiting) > 2 * _WORKERS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
