"""Packs a response as tightly as is worth the time."""

import gzip
from functools import lru_cache

import brotli
from flask import Request, Response
from isal import igzip
from werkzeug.http import parse_accept_header

from fairpage.web.assets.files import MEDIA_TYPES

WORTH_COMPRESSING = 400


def compress(request: Request, response: Response) -> None:
    """Packs the body in place. An answer about a match is often for one visitor, so it gets a quicker method."""
    body, taken = response.get_data(), encodings_taken(request.headers.get("Accept-Encoding", ""))
    quick = "match" in request.args
    if len(body) < WORTH_COMPRESSING:
        return
    if "br" in taken and response.mimetype in MEDIA_TYPES.values():
        encoding, packed = "br", _packed_asset(body)
    elif "br" in taken and response.mimetype == "text/html":
        encoding, packed = "br", brotli.compress(body, quality=2 if quick else 5, lgwin=17)
    elif "gzip" in taken:
        encoding, packed = "gzip", igzip.compress(body, 2, mtime=0) if quick else gzip.compress(body, 6, mtime=0)
    else:
        return
    response.set_data(packed)
    response.headers.add("Content-Encoding", encoding)


@lru_cache(maxsize=64)
def encodings_taken(accept_encoding: str) -> tuple[str, ...]:
    accepted = parse_accept_header(accept_encoding)
    return tuple(name for name in ("br", "gzip") if accepted[name] > 0)


@lru_cache(maxsize=128)
def _packed_asset(body: bytes) -> bytes:
    """Packs a script or style with Brotli at its best, which is slow but is needed only once."""
    packed: bytes = brotli.compress(body)
    return packed
