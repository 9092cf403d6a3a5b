"""Fetching a file that the user asked for."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from leafgui import LeafguiError
from leafgui.core.models import ModelFile
from leafgui.core.task import Task
from leafgui.storage.files import replacing

if TYPE_CHECKING:
    from httpx2 import Response

MAX_MB = 2000

_TIMEOUT_SECONDS = 15
_CHUNK_BYTES = 1 << 18


class DownloadError(LeafguiError):
    """The network or the server failed. The message gives the cause."""


def download(
    address: str,
    path: Path,
    step: str,
    task: Task,
    expected: ModelFile | None = None,
    timeout_seconds: float = _TIMEOUT_SECONDS,
) -> None:
    """Whole, and as `expected`, or not at all. Progress counts bytes, of 0 if no size is known."""
    total = expected.size_bytes if expected else 0
    task.report(step, 0, total)
    with _fetching(address, timeout_seconds) as reply:
        total = total or int(reply.headers.get("Content-Length", 0))
        _keep(_checked(reply.iter_bytes(), expected, "The download"), total, path, step, task)


def copy(source: Path, path: Path, step: str, task: Task, expected: ModelFile) -> None:
    """As `download`, for a file that the user has fetched."""
    task.report(step, 0, expected.size_bytes)
    _keep(_checked(_read(source), expected, str(source)), expected.size_bytes, path, step, task)


@contextmanager
def _fetching(address: str, timeout_seconds: float) -> Iterator["Response"]:
    """The server's reply, through the user's proxy if one is set."""
    import httpx2 as httpx
    from socksio import SOCKSError

    try:
        client = httpx.Client(follow_redirects=True, timeout=timeout_seconds)
    except (ValueError, httpx.InvalidURL) as error:  # its message may hold the proxy's password
        raise DownloadError(
            "The proxy setting cannot be used. ALL_PROXY, HTTPS_PROXY and HTTP_PROXY must look like"
            " http://host:port or socks5://host:port, and NO_PROXY must list hosts."
        ) from error
    try:
        with client, client.stream("GET", address) as reply:
            if not reply.is_success:
                raise DownloadError(f"The server answered with error {reply.status_code}.")
            yield reply
    except (httpx.ProxyError, SOCKSError) as error:
        raise DownloadError(f"The proxy did not connect to the server ({error}).") from error
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
        raise DownloadError(
            "The server cannot be reached; you may be offline, or a proxy setting may be wrong."
        ) from error
    except httpx.HTTPError as error:
        raise DownloadError("The connection was lost.") from error


def _read(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            yield from iter(partial(file.read, _CHUNK_BYTES), b"")
    except OSError as error:
        raise LeafguiError(f"Cannot read {path}: {error.strerror or error}.") from error


def _checked(chunks: Iterator[bytes], expected: ModelFile | None, source: str) -> Iterator[bytes]:
    """The same chunks, ending in an error if they are not the expected file."""
    digest, size = hashlib.sha256(), 0
    for chunk in chunks:
        digest.update(chunk)
        size += len(chunk)
        if expected and size > expected.size_bytes:
            break
        yield chunk
    if expected and digest.hexdigest() != expected.sha256:
        raise LeafguiError(
            f"{source} is not the {expected.name} that Leafgui needs: its checksum differs."
        )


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
