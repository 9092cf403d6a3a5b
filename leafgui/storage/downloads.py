"""Fetching a file that the user asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from leafgui import LeafguiError
from leafgui.core.task import Task
from leafgui.storage.files import replacing

if TYPE_CHECKING:
    from httpx2 import Response

MAX_MB = 2000

_TIMEOUT_SECONDS = 15


class DownloadError(LeafguiError):
    """The network or the server failed. The message gives the cause."""


def download(address: str, path: Path, step: str, task: Task) -> None:
    """Whole or not at all. Progress counts bytes, or is 0 of 0 if the server states no size."""
    task.report(step, 0, 0)
    with fetching(address) as reply:
        _keep(reply.iter_bytes(), int(reply.headers.get("Content-Length", 0)), path, step, task)


@contextmanager
def fetching(address: str, timeout_seconds: float = _TIMEOUT_SECONDS) -> Iterator["Response"]:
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
