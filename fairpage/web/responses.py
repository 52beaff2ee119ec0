"""What every response carries: security headers, caching rules, an ETag, compression."""

import gzip
import json
import math
from functools import lru_cache
from wsgiref.types import WSGIEnvironment

from flask import Response, request
from isal import igzip
from werkzeug.http import generate_etag, parse_accept_header

from fairpage.web.embedding import Embedding
from fairpage.web.pagecache import KEEP_UNTIL

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)
SECURITY_HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
MAX_AGE = 60
WORTH_COMPRESSING = 400


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, mimetype="application/json")


def download(body: bytes, name: str, policy: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Security-Policy": policy}
    return Response(body, headers=headers, mimetype="text/html")


def storable(response: Response, until: float = math.inf) -> Response:
    """For what is the same for every visitor. Any other response is marked no-store."""
    response.headers["Cache-Control"] = f"public, max-age={MAX_AGE}"
    request.environ.get(KEEP_UNTIL, []).append(until)
    return response


def finish_response(embedding: Embedding, response: Response) -> Response:
    headers = response.headers
    policy = headers.get("Content-Security-Policy", POLICY)
    headers["Content-Security-Policy"] = f"{policy}; frame-ancestors {embedding.ancestors}"
    headers.extend(SECURITY_HEADERS)
    embedding.add_headers(response)
    if response.mimetype == "text/html":
        headers.add("Vary", "Accept-Language")
    headers["Vary"] = ", ".join([*headers.getlist("Vary"), "Accept-Encoding"])
    if "match" in request.args or request.path.startswith(("/audit/", "/fair/support")):
        headers["X-Robots-Tag"] = "noindex"
    body = response.get_data()
    if len(body) >= WORTH_COMPRESSING and takes_gzip(request.environ):
        # A match's page is often made for a single visitor. ISA-L packs it less tightly, in an eighth of the time.
        packed = igzip.compress(body, 2, mtime=0) if "match" in request.args else gzip.compress(body, 6, mtime=0)
        response.set_data(packed)
        headers["Content-Encoding"] = "gzip"
    if headers.setdefault("Cache-Control", "no-store") != "no-store":
        digest = generate_etag(response.get_data())
        headers["ETag"] = f'W/"{digest}"'  # weak, so that it outlasts a proxy that changes the encoding
        if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(digest):
            response.status_code = 304
    return response


def takes_gzip(environ: WSGIEnvironment) -> bool:
    return _names_gzip(environ.get("HTTP_ACCEPT_ENCODING", ""))


@lru_cache(maxsize=64)
def _names_gzip(accept_encoding: str) -> bool:
    return parse_accept_header(accept_encoding)["gzip"] > 0
