"""Replays whole responses for a few seconds, so that a link that goes viral costs almost nothing."""

import threading
from collections.abc import Callable, Iterable
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import TLRUCache
from werkzeug.test import run_wsgi_app

from fairpage.backend import clock

CACHE_BYTES = 8 * 1024 * 1024
LONGEST = 5.0  # a match page also shows what the audit ledger holds, which can change at any time
KEEP_UNTIL = "fairpage.keep_until"  # a list in the environ: a view adds a time to have its response replayed
ADDRESS = ("wsgi.url_scheme", "HTTP_HOST", "SCRIPT_NAME", "PATH_INFO", "QUERY_STRING")

Key = tuple[str, ...]


class Stored(NamedTuple):
    headers: list[tuple[str, str]]
    body: bytes
    etag: str
    until: float


class PageCache:
    def __init__(self, app: WSGIApplication, variant_of: Callable[[WSGIEnvironment], Key]) -> None:
        """`variant_of` gives all that a response may depend on besides its address."""
        self._app, self._variant_of = app, variant_of
        self._lock = threading.Lock()
        self._stored: TLRUCache[Key, Stored] = TLRUCache(
            CACHE_BYTES,
            lambda _key, stored, _now: stored.until,
            clock.now,
            getsizeof=lambda stored: len(stored.body) + 4000,
        )

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET":
            return self._app(environ, start_response)
        key = (*[environ.get(name, "") for name in ADDRESS], *self._variant_of(environ))
        with self._lock:
            stored = self._stored.get(key)
        if stored is None:
            return self._pass_on(key, environ, start_response)
        if stored.etag in environ.get("HTTP_IF_NONE_MATCH", ""):
            headers = [header for header in stored.headers if header[0] not in ("Content-Length", "Content-Type")]
            start_response("304 Not Modified", headers)
            return []
        start_response("200 OK", list(stored.headers))
        return [stored.body]

    def _pass_on(self, key: Key, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        keep_until = environ[KEEP_UNTIL] = []
        chunks, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        body = b"".join(chunks)
        start_response(status, list(headers))
        if keep_until and status.startswith("200") and len(body) < CACHE_BYTES // 2 and sum(map(len, key)) < 1000:
            until = min(*keep_until, clock.now() + LONGEST)
            with self._lock:
                self._stored[key] = Stored(list(headers), body, headers["ETag"].removeprefix("W/"), until)
        return [body]
