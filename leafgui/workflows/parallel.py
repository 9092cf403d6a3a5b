"""Using every core, with flat memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

import cv2

from leafgui import runtime

T = TypeVar("T")
R = TypeVar("R")

# Each worker holds a decoded page, so memory sets the limit before the cores do.
_WORKERS = min(cv2.getNumberOfCPUs(), 8)
# The items for each process that repay its start. A spawned one imports everything again.
_LEAST_ITEMS = {"fork": 2, "spawn": 12}
_THREADS = Path("/proc/self/task")

_function: Callable[[Any], Any]  # What this process does with each item, if it is a worker.


def in_order(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map` on a thread for each core, never more than a few items ahead of the reader."""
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


def in_processes(function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """`in_order` for work that spends long in Python, where threads would wait for one another.

    The function, items and results are copied between processes, so what the function changes in
    memory is lost. An item is done here instead if it calls `runtime.require_main_process`, or if
    a worker has died.
    """
    method = "fork" if _has_one_thread() else "spawn"
    if _WORKERS == 1 or len(items) < _LEAST_ITEMS[method] * _WORKERS:
        yield from in_order(function, items)
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    def delegated(item: T) -> R:
        with suppress(runtime.MainProcessNeeded, BrokenExecutor):
            result: R = pool.submit(_work, item).result()
            return result
        return function(item)

    with ProcessPoolExecutor(_WORKERS, get_context(method), _start_worker, (function,)) as pool:
        pool.submit(int)  # Any call starts the workers, which must be forked before any thread.
        yield from in_order(delegated, items)


def _has_one_thread() -> bool:
    """Only then is it safe to fork. Python does not know of the threads that libraries start."""
    return _THREADS.is_dir() and len(list(_THREADS.iterdir())) == 1


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    runtime.become_worker()
    runtime.reuse_freed_memory()
    cv2.setNumThreads(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the main process's to answer.
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(item: object) -> Any:
    return _function(item)
