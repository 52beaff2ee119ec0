"""What every response carries: security headers, caching rules, an ETag, compression."""

import json
import math

from flask import Response, request
from werkzeug.http import generate_etag

from fairpage.web.http.compression import compress
from fairpage.web.http.embedding import add_embedding_headers
from fairpage.web.http.pagecache import KEEP_UNTIL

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


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, mimetype="application/json")


def download(body: bytes, name: str, policy: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Security-Policy": policy}
    return Response(body, headers=headers, mimetype="text/html")


def with_retry_after(response: Response, why: object) -> Response:
    """Says when to ask again, if `why` has a `retry_after`."""
    if seconds := getattr(why, "retry_after", None):
        response.headers["Retry-After"] = str(seconds)
    return response


def storable(response: Response, until: float = math.inf) -> Response:
    """Lets caches keep a response that is the same for every visitor. Any other is marked no-store."""
    if "history" in request.args:  # a cache would keep the key with the address
        return response
    response.headers["Cache-Control"] = f"public, max-age={MAX_AGE}"
    request.environ.get(KEEP_UNTIL, []).append(until)
    return response


def finish_response(embed_origins: tuple[str, ...], response: Response) -> Response:
    headers = response.headers
    policy = headers.get("Content-Security-Policy", POLICY)
    headers["Content-Security-Policy"] = f"{policy}; frame-ancestors " + (" ".join(embed_origins) or "'none'")
    headers.extend(SECURITY_HEADERS)
    add_embedding_headers(embed_origins, response)
    if response.mimetype == "text/html":
        headers.add("Vary", "Accept-Language")
    headers["Vary"] = ", ".join([*headers.getlist("Vary"), "Accept-Encoding"])
    if request.args.keys() & {"match", "history"} or request.path.startswith(("/audit/", "/fair/support")):
        headers["X-Robots-Tag"] = "noindex"
    compress(request, response)
    if headers.setdefault("Cache-Control", "no-store") != "no-store":
        digest = generate_etag(response.get_data())
        headers["ETag"] = f'W/"{digest}"'  # weak, so that it outlasts a proxy that changes the encoding
        if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(digest):
            response.status_code = 304
    return response
