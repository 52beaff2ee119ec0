"""The routes that need no backend and take no input."""

from functools import cache
from importlib import metadata
from pathlib import PurePath
from urllib.parse import quote

from flask import Blueprint, Response, abort, request

from fairpage.backend.shape import SCHEMA
from fairpage.web.assets import branding
from fairpage.web.assets.files import MEDIA_TYPES, PACKAGE, static_files, static_version
from fairpage.web.assets.standalone import offline_file
from fairpage.web.http.responses import download, json_response, storable
from fairpage.web.site import edition, page, see, site

views = Blueprint("general", __name__)
FOR_A_YEAR = f"public, max-age={365 * 24 * 3600}, immutable"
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


@views.get("/fair/vectors.json")
def vectors() -> Response:
    return storable(Response((PACKAGE / "core" / "schemes" / "vectors.json").read_bytes(), mimetype="application/json"))


@views.get("/fair/match-vectors.json")
def match_vectors() -> Response:
    return storable(Response((PACKAGE / "dealer" / "match-vectors.json").read_bytes(), mimetype="application/json"))


@views.get("/fair/record.schema.json")
def record_schema() -> Response:
    return storable(Response(SCHEMA.read_bytes(), mimetype="application/json"))


@views.get("/fair/health")
def health() -> Response:
    return json_response({"status": "ok", "version": version_of("fairpage")})


@views.get("/fair/static/brand/<name>")
def brand(name: str) -> Response:
    """The operator's logo or stylesheet. A name from before a change gets the present file, not to be kept."""
    settings = site().settings
    path = settings.stylesheet if name.endswith(".css") else settings.logo
    file = branding.brand_file(path or abort(404))
    response = Response(file.body, mimetype=file.media_type, headers={"Content-Security-Policy": branding.POLICY})
    if name == file.name:
        storable(response).headers["Cache-Control"] = FOR_A_YEAR
    return response


@views.get("/fair/static/<path:path>")
def static(path: str) -> Response:
    files = static_files()
    version, _, name = ("", "", path) if path in files else path.partition("/")
    if name not in files:
        abort(404)
    response = Response(files[name], mimetype=MEDIA_TYPES[PurePath(name).suffix])
    if version and version != static_version():
        return response  # during an upgrade another version's page may ask here, and must not keep this answer
    storable(response).headers["Cache-Control"] = FOR_A_YEAR if version else "no-cache"
    return response
