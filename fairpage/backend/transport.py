"""One GET with a deadline for the whole call and a cap on what it may bring in."""

import asyncio
import os
import threading
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx

from fairpage.errors import BackendDown, BackendError, BackendRefused, BackendTimeout, Busy, MatchNotFound
from fairpage.record import MAX_BYTES

MAX_CALLS_AT_ONCE = 32
LONGEST_RETRY_AFTER = 120


class Caller:
    """Safe to share between threads, and across a fork.

    httpx's own timeouts are per read, so a dripping backend outlasts them. Only cancelling an asynchronous call
    bounds all of it, which is why calls run on an event loop in a thread of their own.
    """

    def __init__(self, deadline: float, token: str | None = None, mock: httpx.MockTransport | None = None) -> None:
        self._deadline = deadline
        self._mock = mock
        self._headers = {"Accept": "application/json", "Accept-Encoding": "gzip", "User-Agent": "fairpage"}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"
        self._starting = threading.Lock()
        self._started_in: int | None = None

    def get(self, url: str) -> bytes:
        with self._starting:
            # A client made before a fork would give the children each other's responses.
            if self._started_in != os.getpid():
                self._start()
        return asyncio.run_coroutine_threadsafe(self._get(url), self._loop).result()

    def close(self) -> None:
        with self._starting:
            if self._started_in == os.getpid():
                self._started_in = None
                asyncio.run_coroutine_threadsafe(self._finish(), self._loop).result()
                self._loop.call_soon_threadsafe(self._loop.stop)
                self._thread.join()
                self._loop.close()

    def _start(self) -> None:
        self._tls = httpx.create_ssl_context()
        self._idle: list[httpx.AsyncClient] = []
        self._slots = asyncio.Semaphore(MAX_CALLS_AT_ONCE)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="backend", daemon=True)
        self._thread.start()
        self._started_in = os.getpid()

    async def _finish(self) -> None:
        under_way = asyncio.all_tasks() - {asyncio.current_task()}
        for call in under_way:
            call.cancel()
        await asyncio.gather(*under_way, return_exceptions=True)
        for client in self._idle:
            await client.aclose()

    @asynccontextmanager
    async def _client(self) -> AsyncIterator[httpx.AsyncClient]:
        """One for each call under way. A shared client would poll all its connections twice in every call."""
        async with self._slots:
            client = self._idle.pop() if self._idle else self._new_client()
            try:
                yield client
            finally:
                self._idle.append(client)

    def _new_client(self) -> httpx.AsyncClient:
        no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        return httpx.AsyncClient(
            headers=self._headers, cookies=no_cookies, timeout=None, verify=self._tls, transport=self._mock
        )

    async def _get(self, url: str) -> bytes:
        try:
            async with asyncio.timeout(self._deadline), self._client() as client, client.stream("GET", url) as response:
                _check_status(response)
                return await _read_body(response)
        except TimeoutError:
            raise BackendTimeout(f"The game's server did not answer within {self._deadline:g} seconds.") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            # Only the kind of error: its text can quote the response or the address.
            raise BackendDown(f"The game's server could not be reached ({type(error).__name__}).") from None


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if status == 200:
        return
    if status in (404, 410):
        raise MatchNotFound("The game's server knows no match with this id.")
    if status == 429:
        wait = response.headers.get("Retry-After", "")
        seconds = int(wait[:9]) if wait.isascii() and wait.isdigit() else 2
        raise Busy("The game's server is getting too many requests.", max(1, min(seconds, LONGEST_RETRY_AFTER)))
    kind = BackendDown if status >= 500 else BackendRefused if status in (401, 403) else BackendError
    redirect = " Redirects are not followed." if 300 <= status < 400 else ""
    raise kind(f"The game's server answered with status {status}.{redirect}")


async def _read_body(response: httpx.Response) -> bytes:
    """Counts raw bytes and inflates by hand: httpx would unpack a compression bomb whole."""
    too_large = "The game's server sent more than 4 MiB."
    encoding = response.headers.get("Content-Encoding", "identity").strip().lower()
    if encoding not in ("identity", "gzip", ""):
        raise BackendError("The game's server used a compression that was not asked for.")
    raw = bytearray()
    async for chunk in response.aiter_raw():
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
        raise BackendError("The game's server sent a damaged gzip body.")
    return body
