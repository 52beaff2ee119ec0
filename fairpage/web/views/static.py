"""The scripts, styles, logo and published JSON files."""

from pathlib import PurePath

from flask import Blueprint, Response, abort, request

from fairpage.web.assets import branding
from fairpage.web.assets.bundle import joined_script, joined_version
from fairpage.web.assets.files import MEDIA_TYPES, PACKAGE, static_files, static_version
from fairpage.web.assets.modules import CannotJoin, needed_by
from fairpage.web.http.responses import storable
from fairpage.web.site import edition, site

views = Blueprint("static", __name__)


@views.get("/fair/vectors.json", defaults={"path": "core/schemes/vectors.json"})
@views.get("/fair/match-vectors.json", defaults={"path": "dealer/match-vectors.json"})
@views.get("/fair/record.schema.json", defaults={"path": "backend/record.schema.json"})
def published(path: str) -> Response:
    return storable(Response((PACKAGE / path).read_bytes(), mimetype="application/json"))


@views.get("/fair/static/brand/<name>")
def brand(name: str) -> Response:
    """The operator's logo or stylesheet."""
    path = site().settings.stylesheet if name.endswith(".css") else site().settings.logo
    file = branding.brand_file(path or abort(404))
    response = Response(file.body, mimetype=file.media_type, headers={"Content-Security-Policy": branding.POLICY})
    return _immutable_if(name == file.name, response)


@views.get("/fair/static/joined/<version>/<path:entry>")
def joined(version: str, entry: str) -> Response:
    """A page's modules as one script."""
    late, language = request.args.get("late", ""), edition().language
    if not entry.endswith(".js") or entry not in static_files() or late not in ("", *needed_by(entry, late=True)):
        abort(404)
    is_current = version == joined_version(language, entry)
    if late and not is_current:
        abort(404)  # the page that asks runs another version's modules
    return _immutable_if(is_current, Response(joined_script(language, entry, late), mimetype="text/javascript"))


@views.errorhandler(CannotJoin)
def refuse(error: CannotJoin) -> Response:
    return Response(f"{error}\n", 404, mimetype="text/plain")


@views.get("/fair/static/<path:path>")
def static(path: str) -> Response:
    files = static_files()
    version, _, name = ("", "", path) if path in files else path.partition("/")
    if name not in files:
        abort(404)
    response = Response(files[name], mimetype=MEDIA_TYPES[PurePath(name).suffix])
    if version:
        return _immutable_if(version == static_version(), response)
    storable(response).headers["Cache-Control"] = "no-cache"
    return response


def _immutable_if(is_current: bool, response: Response) -> Response:
    """During an upgrade, another version's page may ask for its own file. It gets this one, and must not keep it."""
    if is_current:
        storable(response).headers["Cache-Control"] = f"public, max-age={365 * 24 * 3600}, immutable"
    return response
