"""The pages' scripts, each joined into one file."""

from flask import Blueprint, Response, abort, request

from fairpage.web.assets.bundle import joined_script, joined_version
from fairpage.web.assets.files import static_files
from fairpage.web.assets.modules import CannotJoin, needed_by
from fairpage.web.http.responses import storable
from fairpage.web.site import edition
from fairpage.web.views.general import FOR_A_YEAR

views = Blueprint("scripts", __name__)


@views.errorhandler(CannotJoin)
def refuse(error: CannotJoin) -> Response:
    return Response(f"{error}\n", 404, mimetype="text/plain")


@views.get("/fair/static/joined/<version>/<path:entry>")
def joined(version: str, entry: str) -> Response:
    late, language = request.args.get("late", ""), edition().language
    if not entry.endswith(".js") or entry not in static_files() or late not in ("", *needed_by(entry, late=True)):
        abort(404)
    if late and version != joined_version(language, entry):
        abort(404)  # the page that asks runs another version's modules
    response = Response(joined_script(language, entry, late), mimetype="text/javascript")
    if version == joined_version(language, entry):
        storable(response).headers["Cache-Control"] = FOR_A_YEAR
    return response
