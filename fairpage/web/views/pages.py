"""The pages that need no backend and take no input."""

from functools import cache
from importlib import metadata
from urllib.parse import quote

from flask import Blueprint, Response, request

from fairpage.web.assets.standalone import offline_file
from fairpage.web.http.responses import download, json_response, storable
from fairpage.web.site import edition, page, see

views = Blueprint("pages", __name__)
version_of = cache(metadata.version)


@views.get("/")
@views.get("/fair/")
@views.get("/fair-dice")
def to_fair() -> Response:
    query = quote(request.query_string, safe="%&=+")
    return see(f"/fair?{query}" if query else "/fair")


@views.get("/fair/try")
def try_it() -> Response:
    return storable(page("try.html"))


@views.get("/fair/offline")
def offline() -> Response:
    file = offline_file(edition().language.code)
    return storable(download(file.body, "fairpage-offline.html", file.policy))


@views.get("/fair/health")
def health() -> Response:
    return json_response({"status": "ok", "version": version_of("fairpage")})
