"""`/fair/support`: from a player's message to a reply."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, request

from fairpage.core.errors import TooLarge
from fairpage.core.record import MAX_BYTES
from fairpage.desk.inquiry import inquire
from fairpage.desk.marks import marked
from fairpage.desk.worksheet import Worksheet, read_worksheet
from fairpage.web.http.responses import json_response
from fairpage.web.http.statuses import STATUS_BY_CODE
from fairpage.web.site import edition, page, site
from fairpage.web.templating.editions import Edition
from fairpage.web.templating.replies import write_reply
from fairpage.web.views.records import prefers_json

views = Blueprint("desk", __name__)
LARGEST_UPLOAD = 8 * MAX_BYTES  # past the file's own limit, so that too large a file does not cost the message


@views.route("/fair/support", methods=["GET", "POST"])
def desk() -> Response:
    wants_json = prefers_json()
    sheet = _worksheet()
    if request.method != "POST" and not sheet.message:
        return _page(sheet)
    try:
        inquiry = inquire(sheet, site().shield, site().ledger, site().settings)
    except TooLarge as error:
        if wants_json:
            raise
        return _page(sheet, STATUS_BY_CODE[error.code], error=error)
    writing = site().templates_for(_reply_edition())
    sheet.take_draft(write_reply(writing, inquiry, _origin()))
    if wants_json:
        return json_response(inquiry.to_json() | {"reply": sheet.draft})
    totals = inquiry.measured_luck(site().luck)
    luck = writing.get_template("reply/luck.txt").render(totals=totals, inquiry=inquiry).strip() if totals else None
    return _page(sheet, inquiry=inquiry, pieces=marked(inquiry, sheet.chosen("strike")), luck=luck)


def _worksheet() -> Worksheet:
    if request.mimetype == "multipart/form-data":
        request.max_content_length = LARGEST_UPLOAD
    uploads = [
        (upload.filename or "", upload.read(MAX_BYTES + 1)) for upload in request.files.getlist("file") if upload
    ]
    return read_worksheet(request.values, uploads, site().keys)


def _page(sheet: Worksheet, status: int = 200, **found: object) -> Response:
    found |= {"languages": site().languages, "reply_language": _reply_edition().language, "largest_file": MAX_BYTES}
    return page("desk.html", status, sheet=sheet, **found)


def _reply_edition() -> Edition:
    """The reply's edition: the chosen language or the default. The agent's browser says nothing of the player's."""
    languages = site().languages
    chosen = languages.named(request.form.get("lang") or request.args.get("lang", ""))
    return Edition(chosen or languages.default, edition().root, chosen is not None)


def _origin() -> str:
    public, root = site().settings.public_url, edition().root
    if public:
        return public if urlsplit(public).path else public + root
    return f"{'https' if request.scheme == 'https' else 'http'}://{request.host}{root}"
