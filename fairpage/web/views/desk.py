"""`/fair/support`: from a player's message to a reply."""

from flask import Blueprint, Response, request

from fairpage.core.errors import BadInput
from fairpage.desk.cases import open_cases
from fairpage.inputs.matchfile import read_match_file
from fairpage.web.site import page, site, templates

views = Blueprint("desk", __name__)


@views.route("/fair/support", methods=["GET", "POST"])
def desk() -> Response:
    message = request.values.get("message") or request.values.get("match", "")
    roll_words = request.values.get("roll", "").strip()[:200]
    if request.method != "POST" and not message:
        return page("desk.html")
    upload = request.files.get("file")
    try:
        match_file = read_match_file(upload.read()) if upload else None
        cases, passed_over = open_cases(site().shield, site().ledger, message, roll_words, match_file)
    except BadInput as error:
        return page("desk.html", error.status, message=message, roll_words=roll_words, error=error)
    origin = site().settings.public_url or f"{'https' if request.scheme == 'https' else 'http'}://{request.host}"
    reply = templates().get_template("reply.txt")
    replies = [reply.render(case=case, origin=origin).strip() for case in cases]
    return page(
        "desk.html", message=message, roll_words=roll_words, cases=cases, replies=replies, passed_over=passed_over
    )
