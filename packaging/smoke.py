"""Drives an installed Leafgui from outside, through to ranked matches on a scan.

    xvfb-run -a python packaging/smoke.py SCAN PROGRAM [WINDOW_PROGRAM]

The programs run in an empty folder, as a new user, with nothing on the path. It needs xdotool.
"""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

T = TypeVar("T")

PATIENCE_S = 120
_NOT_INHERITED = ("LD_LIBRARY_PATH", "LEAFGUI_", "PYTHON", "QT_", "VIRTUAL_ENV", "WAYLAND_", "XDG_")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scan", type=_absolute)
    parser.add_argument("program", type=_absolute)
    parser.add_argument("window_program", type=_absolute, nargs="?")
    given = parser.parse_args()
    with TemporaryDirectory() as home:
        printed = _ranking(_command_line_record(given.program, given.scan, Path(home)))
    with TemporaryDirectory() as home:
        program = given.window_program or given.program
        shown = _ranking(_window_record(program, given.scan, Path(home)))
    _require(shown[0] == printed[0], f"the window ranks {shown}, and the command line {printed}")
    print(f"{given.program}: the window and the command line both put {shown[0]} first.")


def _command_line_record(program: Path, scan: Path, home: Path) -> Any:
    command = [program, "identify", scan, "--json"]
    output = subprocess.check_output(command, cwd=home, env=_new_user(home), timeout=PATIENCE_S)
    return json.loads(output)


def _window_record(program: Path, scan: Path, home: Path) -> Any:
    """The window caches each page's result, which is how it can be read from outside."""
    process = subprocess.Popen([program, scan], cwd=home, env=_new_user(home))

    def while_running(what: str, look: Callable[[], T | None]) -> T:
        def check() -> T | None:
            _require(process.poll() is None, f"it ended with {process.returncode} before {what}")
            return look()

        return _wait_for(what, check)

    def has_quit() -> bool:
        _xdotool("windowfocus", window, "key", "ctrl+q")
        return process.poll() is not None

    try:
        search = "search", "--all", "--onlyvisible", "--pid", str(process.pid), "--name", "Leafgui"
        window = while_running("its window", lambda: _xdotool(*search).split())[0]
        result = while_running("a result", lambda: _cached_record(home))
        _wait_for("the end after Ctrl+Q", has_quit)
    finally:
        process.kill()
        process.wait()
        log = "".join(path.read_text("utf-8") for path in home.glob("*.log"))
        print(log, end="")
    _require(process.returncode == 0, f"it ended with {process.returncode}")
    _require(not log, "it logged an error")
    return result


def _cached_record(home: Path) -> Any:
    """A line for the page, then one for each leaf. The cache also holds other notes on a page."""
    for path in home.glob("cache/??/*.json"):
        page, *leaves = map(json.loads, path.read_bytes().splitlines())
        if "leaves" in page["record"]:
            return page["record"] | {"leaves": leaves}
    return None


def _ranking(record: Any) -> list[str]:
    """The species offered for the page's largest leaf."""
    _require(bool(record["leaves"]), f"it found no leaf: {record}")
    matches = record["leaves"][0]["matches"]
    shares = [match["probability"] for match in matches]
    _require(len(shares) > 1 and shares == sorted(shares, reverse=True), f"not ranked: {matches}")
    return [match["species"] for match in matches]


def _new_user(home: Path) -> dict[str, str]:
    kept = {key: value for key, value in os.environ.items() if not key.startswith(_NOT_INHERITED)}
    return kept | dict.fromkeys(("HOME", "LEAFGUI_HOME", "PATH"), str(home))


def _wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE_S
    while not (found := look()):
        _require(time.monotonic() < deadline, f"it waited {PATIENCE_S} s for {what}")
        time.sleep(0.25)
    return found


def _xdotool(*arguments: str) -> str:
    """Nothing if there is no such window, as before it opens and after it closes."""
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout


def _absolute(path: str) -> Path:
    return Path(path).absolute()


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise SystemExit(f"The smoke test failed: {problem}.")


if __name__ == "__main__":
    main()
