"""Keeping the garbage collector from holding the window up."""

import gc
import time

_LONGEST_S = 0.01


class ShortCollections:
    """For `gc.callbacks`. What has survived a long collection is not searched again.

    A crowded page is a million objects, and no thread runs while they are searched. They are still
    freed when the page is left, since they form no cycles.
    """

    def __init__(self, longest_s: float = _LONGEST_S) -> None:
        self._longest_s, self._start = longest_s, 0.0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._start = time.thread_time()
        elif info["generation"] == 2 and time.thread_time() - self._start >= self._longest_s:
            gc.freeze()
