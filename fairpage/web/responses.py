"""What every response carries: security headers, caching rules, an ETag, compression."""

import gzip
import json
import math
from functools import lru_cache

from flask import Response, request
from isal import igzip
from werkzeug.http import generate_etag, parse_accept_header

from fairpage.web.pagecache import KEEP_UNTIL

SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
MAX_AGE = 60
WORTH_COMPRESSING = 400


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, mimetype="application/json")


def download(body: bytes, name: str, policy: str) -> Response:
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Content-Security-Policy": f"{policy}; frame-ancestors 'none'",
    }
    return Response(body, headers=headers, mimetype="text/html")


def storable(response: Response, until: float = math.inf) -> Response:
    """For what is the same for every visitor. Any other response is marked no-store."""
    response.headers["Cache-Control"] = f"public, max-age={MAX_AGE}"
    request.environ.get(KEEP_UNTIL, []).append(until)
    return response


def finish_response(response: Response) -> Response:
    headers = response.headers
    own_policy = "Content-Security-Policy" in headers
    headers.extend(item for item in SECURITY_HEADERS.items() if not own_policy or item[0] != "Content-Security-Policy")
    headers["Vary"] = ", ".join([*headers.getlist("Vary"), "Accept-Encoding"])
    if "match" in request.args or request.path.startswith(("/audit/", "/fair/support")):
        headers["X-Robots-Tag"] = "noindex"
    body = response.get_data()
    if len(body) >= WORTH_COMPRESSING and _takes_gzip(request.headers.get("Accept-Encoding", "")):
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


@lru_cache(maxsize=64)
def _takes_gzip(accept_encoding: str) -> bool:
    return parse_accept_header(accept_encoding)["gzip"] > 0
