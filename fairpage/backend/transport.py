"""One GET with a deadline for the whole call and a cap on what it may bring in."""

import os
import threading
import time
import zlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import Empty, LifoQueue
from typing import Any

import httpx

from fairpage.backend.errors import BackendDown, BackendError, BackendRefused, BackendTimeout, Busy, MatchNotFound
from fairpage.core.record import MAX_BYTES
from fairpage.words.tables import message

MAX_CALLS_AT_ONCE = 32
LONGEST_RETRY_AFTER = 120


class NotConnected(Exception):
    pass


class Line:
    """A client for one call at a time. httpx's timeouts are per read, so a dripping backend would outlast them."""

    def __init__(self, client: httpx.Client) -> None:
        self.client = client
        self._until, self._may_connect = 0.0, False

    def get(self, url: str, until: float, may_connect: bool) -> bytes:
        self._until, self._may_connect = until, may_connect
        extensions = {"timeout": httpx.Timeout(self._left()).as_dict(), "trace": self._watch}
        request = httpx.Request("GET", url, headers=self.client.headers, extensions=extensions)
        try:
            response = self.client.send(request, stream=True)
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            if may_connect:
                raise
            raise NotConnected from None  # a backend may close an idle connection just as it is used again
        with closing(response):
            _check_status(response)
            return _read_body(response)

    def _left(self) -> float:
        if (left := self._until - time.monotonic()) <= 0:
            raise TimeoutError
        return left

    def _watch(self, event: str, about: Mapping[str, Any]) -> None:
        if event.endswith("connect_tcp.started") and not self._may_connect:
            raise NotConnected
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            stream = about["return_value"]
            read = stream.read
            stream.read = lambda max_bytes, timeout=None: read(max_bytes, self._left())


class Caller:
    """Safe to share between threads, and across a fork."""

    def __init__(self, deadline: float, token: str | None = None, mock: httpx.MockTransport | None = None) -> None:
        self._deadline = deadline
        self._mock = mock
        self._headers = {"Accept": "application/json", "Accept-Encoding": "gzip", "User-Agent": "fairpage"}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"
        self._starting = threading.Lock()
        self._started_in: int | None = None

    def get(self, url: str) -> bytes:
        until = time.monotonic() + self._deadline
        with self._starting:
            # A client made before a fork would give the children each other's responses.
            if self._started_in != os.getpid():
                self._start()
        try:
            try:
                return self._call(url, until, may_connect=False)
            except NotConnected:
                # Nothing can cut short a name lookup that hangs, so connecting is left to another thread.
                return self._connecting.submit(self._call, url, until, True).result(until - time.monotonic())
        except (TimeoutError, Empty, httpx.TimeoutException):
            raise BackendTimeout(message("backend.timeout", seconds=f"{self._deadline:g}")) from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            # Only the kind of error: its text can quote the response or the address.
            raise BackendDown(message("backend.unreachable", error=type(error).__name__)) from None

    def close(self) -> None:
        """Waits for the calls under way, each until its deadline at most."""
        with self._starting:
            if self._started_in == os.getpid():
                self._started_in = None
                self._connecting.shutdown()
                for line in filter(None, [self._idle.get() for _ in range(self._idle.maxsize)]):
                    line.client.close()

    def _start(self) -> None:
        self._tls = httpx.create_ssl_context()  # most of what a new client costs
        self._connecting = ThreadPoolExecutor(MAX_CALLS_AT_ONCE, "backend")
        # A client for each call under way: a shared one would poll all its connections twice in every call.
        self._idle: LifoQueue[Line | None] = LifoQueue(MAX_CALLS_AT_ONCE)
        for _ in range(MAX_CALLS_AT_ONCE):
            self._idle.put(None)
        self._started_in = os.getpid()

    def _call(self, url: str, until: float, may_connect: bool) -> bytes:
        line = self._idle.get(timeout=max(0, until - time.monotonic()))
        try:
            line = line or self._new_line()
            return line.get(url, until, may_connect)
        finally:
            self._idle.put(line)

    def _new_line(self) -> Line:
        client = httpx.Client(headers=self._headers, verify=self._tls, transport=self._mock)
        # httpx has no switch for cookies, and a jar that refuses them all still parses every response.
        client.cookies.extract_cookies = lambda response: None  # type: ignore[method-assign]
        return Line(client)


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if status == 200:
        return
    if status in (404, 410):
        raise MatchNotFound(message("backend.not-found"))
    if status == 429:
        wait = response.headers.get("Retry-After", "")
        seconds = int(wait[:9]) if wait.isascii() and wait.isdigit() else 2
        raise Busy(message("backend.rate-limited"), max(1, min(seconds, LONGEST_RETRY_AFTER)))
    kind = BackendDown if status >= 500 else BackendRefused if status in (401, 403) else BackendError
    raise kind(message("backend.redirect" if 300 <= status < 400 else "backend.status", status=status))


def _read_body(response: httpx.Response) -> bytes:
    """Counts raw bytes and inflates by hand: httpx would unpack a compression bomb whole."""
    too_large = message("backend.too-large")
    encoding = response.headers.get("Content-Encoding", "identity").strip().lower()
    if encoding not in ("identity", "gzip", ""):
        raise BackendError(message("backend.other-compression"))
    raw = bytearray()
    for chunk in response.iter_raw():
        raw += chunk
        if len(raw) > MAX_BYTES:
            raw.clear()
            raise BackendError(too_large)
    if encoding != "gzip":
        return bytes(raw)
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        body = inflater.decompress(raw, MAX_BYTES + 1)
    except zlib.error:
        body = b""
    if len(body) > MAX_BYTES:
        raise BackendError(too_large)
    if not inflater.eof:
        raise BackendError(message("backend.damaged-gzip"))
    return body
