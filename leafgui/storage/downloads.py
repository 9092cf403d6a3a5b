"""Fetching a file that the user asked for."""

from collections.abc import Iterator
from pathlib import Path

from leafgui.core.errors import LeafguiError
from leafgui.core.task import Task
from leafgui.storage.files import replacing

MAX_MB = 2000

_TIMEOUT_SECONDS = 15


def download(address: str, path: Path, step: str, task: Task) -> None:
    """Whole or not at all. Progress counts bytes, or is 0 of 0 if the server states no size."""
    import httpx2 as httpx

    task.report(step, 0, 0)
    try:
        with httpx.stream("GET", address, follow_redirects=True, timeout=_TIMEOUT_SECONDS) as reply:
            if not reply.is_success:
                raise LeafguiError(f"The server answered with error {reply.status_code}.")
            total = int(reply.headers.get("Content-Length", 0))
            _keep(reply.iter_bytes(), total, path, step, task)
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
        raise LeafguiError("The server cannot be reached; you may be offline.") from error
    except httpx.HTTPError as error:
        raise LeafguiError("The connection was lost.") from error


def _keep(chunks: Iterator[bytes], total: int, path: Path, step: str, task: Task) -> None:
    done = 0
    with replacing(path) as file:
        for chunk in chunks:
            done += file.write(chunk)
            if max(done, total) > MAX_MB * 10**6:
                raise LeafguiError(f"The file is over the limit of {MAX_MB:,} MB.")
            if done <= total:
                task.report(step, done, total)
            else:
                task.report(f"{step}, {done // 10**6} MB so far", 0, 0)
