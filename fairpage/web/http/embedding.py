"""Lets the origins in FAIRPAGE_EMBED_ORIGINS frame the pages, and read the data and the scripts."""

from wsgiref.types import WSGIEnvironment

from flask import Response, request

READABLE_TYPES = ("application/json", "text/javascript", "text/plain")


def listed_origin(origins: tuple[str, ...], environ: WSGIEnvironment) -> str:
    """The request's origin, or nothing if that is not listed."""
    origin: str = environ.get("HTTP_ORIGIN", "")
    return origin if origin in origins else ""


def add_embedding_headers(origins: tuple[str, ...], response: Response) -> None:
    headers, preflight = response.headers, request.method == "OPTIONS"
    if not origins:
        headers.add("X-Frame-Options", "DENY")  # it has no form for a list
    elif preflight or response.mimetype in READABLE_TYPES:
        headers.add("Vary", "Origin")  # also where none was sent, or a cache would hand this answer to a listed one
        if origin := listed_origin(origins, request.environ):
            headers["Access-Control-Allow-Origin"] = origin
            headers["Access-Control-Expose-Headers"] = "Retry-After"
            if preflight:
                headers["Access-Control-Allow-Headers"] = "Content-Type"
                headers["Access-Control-Max-Age"] = "600"
