"""Turns a response into its body, or into the error that its status means."""

import gzip
import math
import time
import zlib
from collections.abc import Iterable
from email.utils import mktime_tz, parsedate_tz
from io import BytesIO

import httpx

from fairpage.backend.errors import BackendDown, BackendError, BackendRefused, Busy, MatchNotFound
from fairpage.core.record import MAX_BYTES
from fairpage.words.tables import message

LONGEST_RETRY_AFTER = 120


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if status == 200:
        return
    if status in (404, 410):
        raise MatchNotFound(message("backend.not-found"))
    if status == 429:
        raise Busy(message("backend.rate-limited"), _seconds_to_wait(response.headers) or 2)
    if status == 503 and (seconds := _seconds_to_wait(response.headers)):
        raise Busy(message("backend.status", status=status), seconds)
    kind = BackendDown if status >= 500 else BackendRefused if status in (401, 403) else BackendError
    raise kind(message("backend.redirect" if 300 <= status < 400 else "backend.status", status=status))


def _seconds_to_wait(headers: httpx.Headers) -> int | None:
    """Retry-After in seconds. A date in it is on the backend's clock, which the Date header gives."""
    wait = headers.get("Retry-After", "").strip()
    if wait.isascii() and wait.isdigit():
        seconds = int(wait[:9])
    elif (until := _moment(wait)) is not None:
        seconds = math.ceil(until - (_moment(headers.get("Date", "")) or time.time()))
    else:
        return None
    return max(1, min(seconds, LONGEST_RETRY_AFTER))


def _moment(date: str) -> int | None:
    try:
        return mktime_tz(parts) if (parts := parsedate_tz(date)) else None
    except (ValueError, OverflowError):
        return None


def body_of(response: httpx.Response) -> bytes:
    """The body, within MAX_BYTES. It is inflated by hand, since httpx would unpack a compression bomb whole."""
    _check_status(response)
    encoding = response.headers.get("Content-Encoding", "").strip().lower()
    if encoding not in ("", "identity", "gzip", "x-gzip"):
        raise BackendError(message("backend.other-compression"))
    body = _within_limit(response.iter_raw())
    if not encoding.endswith("gzip"):
        return body
    try:
        with gzip.GzipFile(fileobj=BytesIO(body)) as members:
            return _within_limit(iter(lambda: members.read(65536), b""))
    except (OSError, EOFError, zlib.error):
        raise BackendError(message("backend.damaged-gzip")) from None


def _within_limit(chunks: Iterable[bytes]) -> bytes:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > MAX_BYTES:
            body.clear()  # the error's traceback would keep it
            raise BackendError(message("backend.too-large"))
    return bytes(body)
