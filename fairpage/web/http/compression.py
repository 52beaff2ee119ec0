"""Packs a response as tightly as is worth the time."""

import gzip
from functools import lru_cache
from wsgiref.types import WSGIEnvironment

import brotli
from flask import Request, Response
from werkzeug.http import parse_accept_header

from fairpage.web.assets.files import MEDIA_TYPES

WORTH_COMPRESSING = 400


def compress(request: Request, response: Response) -> None:
    """Packs the body in place. An answer about a match is often for one visitor, so it gets a quicker method."""
    body, taken = response.get_data(), encodings_taken(request.environ)
    if len(body) < WORTH_COMPRESSING:
        return
    if "br" in taken and response.mimetype in MEDIA_TYPES.values():
        encoding, packed = "br", _packed_asset(body)
    elif "br" in taken and response.mimetype == "text/html":
        encoding, packed = "br", brotli.compress(body, quality=2 if "match" in request.args else 5, lgwin=17)
    elif "gzip" in taken:
        encoding, packed = "gzip", gzip.compress(body, 1 if "match" in request.args else 6, mtime=0)
    else:
        return
    response.set_data(packed)
    response.headers.add("Content-Encoding", encoding)


def encodings_taken(environ: WSGIEnvironment) -> tuple[str, ...]:
    accepted = parse_accept_header(environ.get("HTTP_ACCEPT_ENCODING", ""))
    return tuple(name for name in ("br", "gzip") if accepted[name] > 0)


@lru_cache(maxsize=128)
def _packed_asset(body: bytes) -> bytes:
    """Packs a script or style with Brotli at its best, which is slow but is needed only once."""
    packed: bytes = brotli.compress(body)
    return packed
