"""Lets the origins in FAIRPAGE_EMBED_ORIGINS frame the pages, and read the data and the scripts."""

from wsgiref.types import WSGIEnvironment

from flask import Response, request

READABLE_TYPES = ("application/json", "text/javascript", "text/plain")


class Embedding:
    def __init__(self, origins: tuple[str, ...]) -> None:
        self._origins = origins
        self.ancestors = " ".join(origins) or "'none'"

    def listed_origin(self, environ: WSGIEnvironment) -> str:
        """The request's origin, or nothing if that is not listed."""
        origin: str = environ.get("HTTP_ORIGIN", "")
        return origin if origin in self._origins else ""

    def add_headers(self, response: Response) -> None:
        headers = response.headers
        if not self._origins:
            headers.add("X-Frame-Options", "DENY")  # it has no form for a list
            return
        preflight = request.method == "OPTIONS"
        if not (preflight or response.mimetype in READABLE_TYPES):
            return
        headers.add("Vary", "Origin")  # also where none was sent, or a cache would hand this answer to a listed one
        if origin := self.listed_origin(request.environ):
            headers["Access-Control-Allow-Origin"] = origin
            headers["Access-Control-Expose-Headers"] = "Retry-After"
            if preflight:
                headers["Access-Control-Allow-Headers"] = "Content-Type"
                headers["Access-Control-Max-Age"] = "600"
