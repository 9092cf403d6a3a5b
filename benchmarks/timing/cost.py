"""What a call or a whole process costs, in time and in memory."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

# A child's peak memory counts its parent's, so a bare interpreter stands between the two.
_STOPWATCH = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print([time.perf_counter() - start, usage.ru_maxrss * 1024])
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    peak_bytes: float


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs))


def process_cost(arguments: Sequence[object], environment: Mapping[str, str]) -> Cost:
    """Of Python with these arguments, from its start to its exit."""
    timed = ["-S", "-c", _STOPWATCH, sys.executable, *arguments]
    return Cost(*json.loads(output_of(timed, environment)))


def output_of(arguments: Sequence[object], environment: Mapping[str, str]) -> bytes:
    return subprocess.check_output([sys.executable, *map(str, arguments)], env=environment)


def call_cost(calls: Sequence[Callable[[], object]], repeats: int) -> Cost:
    """The mean of the calls in a typical round, after one round to warm up."""

    def one_round() -> Cost:
        start = time.perf_counter()
        for call in calls:
            call()
        return Cost((time.perf_counter() - start) / len(calls), peak_bytes())

    one_round()
    return typical([one_round() for _ in range(repeats)])


def peak_bytes() -> int:
    return _status_bytes("VmHWM")


def resident_bytes() -> int:
    return _status_bytes("VmRSS")


def _status_bytes(field: str) -> int:
    (kilobytes,) = re.findall(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text("utf-8"))
    return 1024 * int(kilobytes)
