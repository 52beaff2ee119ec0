"""One GET with a deadline for the whole call and a cap on what it may bring in."""

import os
import ssl
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache, partial
from queue import Empty, LifoQueue
from typing import Any

import httpx

from fairpage.backend.errors import BackendDown, BackendTimeout
from fairpage.backend.proxy import open_transport, trusted_certificates
from fairpage.backend.response import body_of
from fairpage.core.messages import Message
from fairpage.words.tables import message

MAX_CALLS_AT_ONCE = 32
HEADERS = {"Accept": "application/json", "Accept-Encoding": "gzip", "User-Agent": "fairpage"}


class NotConnected(Exception):
    pass


class Connection:
    """A connection for one call at a time. httpx's timeouts are per read, so a dripping backend would outlast them.

    It uses a transport and no client, so there are no cookies and no redirects, and no address is logged.
    """

    def __init__(self, open_transport: Callable[[httpx.URL], httpx.BaseTransport]) -> None:
        self._open_transport = open_transport
        self._transport = httpx.BaseTransport()
        self._origin: tuple[str, bytes] | None = None
        self._until, self._may_connect = 0.0, False

    def get(self, url: httpx.URL, headers: Mapping[str, str], until: float, may_connect: bool) -> bytes:
        self._until, self._may_connect = until, may_connect
        if (origin := (url.scheme, url.netloc)) != self._origin:
            self.close()
            self._transport, self._origin = self._open_transport(url), origin
        extensions = {"timeout": httpx.Timeout(self._left()).as_dict(), "trace": self._trace}
        try:
            response = self._transport.handle_request(httpx.Request("GET", url, headers=headers, extensions=extensions))
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            if may_connect:
                raise
            raise NotConnected from None  # a backend may close an idle connection just as it is used again
        with closing(response):
            return body_of(response)

    def close(self) -> None:
        self._transport.close()
        self._origin = None

    def _left(self) -> float:
        if (left := self._until - time.monotonic()) <= 0:
            raise TimeoutError
        return left

    def _trace(self, event: str, about: Mapping[str, Any]) -> None:
        if event.endswith("connect_tcp.started") and not self._may_connect:
            raise NotConnected
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            stream = about["return_value"]
            read = stream.read
            stream.read = lambda max_bytes, timeout=None: read(max_bytes, self._left())


class Caller:
    """Makes GET calls, each within `deadline` seconds. It is safe to share between threads, and across a fork."""

    def __init__(self, deadline: float, token: str | None = None, mock: httpx.MockTransport | None = None) -> None:
        self._deadline = deadline
        self._token = token
        self._open_transport = (lambda _url: mock) if mock else partial(open_transport, cache(trusted_certificates))
        self._starting = threading.Lock()
        self._started_in: int | None = None

    def get(self, address: str) -> bytes:
        until = time.monotonic() + self._deadline
        with self._starting:
            # A connection made before a fork would give the children each other's responses.
            if self._started_in != os.getpid():
                self._start()
        try:
            url = httpx.URL(address)
            try:
                return self._call(url, until, may_connect=False)
            except NotConnected:
                # Nothing can cut short a name lookup that hangs, so connecting is left to another thread.
                return self._connecting.submit(self._call, url, until, True).result(until - time.monotonic())
        except (TimeoutError, Empty, httpx.TimeoutException):
            raise BackendTimeout(message("backend.timeout", seconds=f"{self._deadline:g}")) from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            raise BackendDown(_why_unreachable(error)) from None

    def close(self) -> None:
        """Waits for the calls under way, each until its deadline at most."""
        with self._starting:
            if self._started_in == os.getpid():
                self._started_in = None
                self._connecting.shutdown()
                for connection in [self._idle.get() for _ in range(self._idle.maxsize)]:
                    connection.close()

    def _start(self) -> None:
        self._connecting = ThreadPoolExecutor(MAX_CALLS_AT_ONCE, "backend")
        # A connection for each call under way: a shared pool would poll all its connections twice in every call.
        self._idle: LifoQueue[Connection] = LifoQueue(MAX_CALLS_AT_ONCE)
        for _ in range(MAX_CALLS_AT_ONCE):
            self._idle.put(Connection(self._open_transport))
        self._started_in = os.getpid()

    def _call(self, url: httpx.URL, until: float, may_connect: bool) -> bytes:
        connection = self._idle.get(timeout=max(0, until - time.monotonic()))
        try:
            return connection.get(url, HEADERS | self._credentials(url), until, may_connect)
        finally:
            self._idle.put(connection)

    def _credentials(self, url: httpx.URL) -> dict[str, str]:
        if self._token:
            return {"Authorization": f"Bearer {self._token}"}
        if url.userinfo:
            return {"Authorization": f"Basic {b64encode(f'{url.username}:{url.password}'.encode()).decode()}"}
        return {}


def _why_unreachable(error: BaseException) -> Message:
    """Names the kind of error, without its text, which can quote the response or the address."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLError):
        cause = cause.__cause__ or cause.__context__
    if isinstance(cause, ssl.SSLCertVerificationError):
        return message("backend.untrusted")
    return message("backend.unreachable", error=type(cause or error).__name__)
