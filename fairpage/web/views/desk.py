"""`/fair/support`: from a player's message to a reply."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, request

from fairpage.core.errors import TooLarge
from fairpage.core.record import MAX_BYTES
from fairpage.desk.inquiry import inquire
from fairpage.desk.language import choose_language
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
    language, source = choose_language(site().languages, _chosen_language(), inquiry.complaint.text)
    # A guess stays out of the reply's links, where the player's browser knows better.
    writing = site().templates_for(Edition(language, edition().root, source in ("agent", "link")))
    sheet.take_draft(write_reply(writing, inquiry, _origin()))
    if wants_json:
        reply = {"reply": sheet.draft, "language": language.code, "languageSource": source}
        return json_response(inquiry.to_json() | reply)
    totals = inquiry.measured_luck(site().luck)
    luck = writing.get_template("reply/luck.txt").render(totals=totals, inquiry=inquiry).strip() if totals else None
    pieces = marked(inquiry, sheet.chosen("strike"))
    return _page(sheet, inquiry=inquiry, pieces=pieces, luck=luck, reply_language=language, language_source=source)


def _worksheet() -> Worksheet:
    if request.mimetype == "multipart/form-data":
        request.max_content_length = LARGEST_UPLOAD
    uploads = [
        (upload.filename or "", upload.read(MAX_BYTES + 1)) for upload in request.files.getlist("file") if upload
    ]
    return read_worksheet(request.values, uploads, site().keys)


def _page(sheet: Worksheet, status: int = 200, **found: object) -> Response:
    chosen = site().languages.named(_chosen_language()) if sheet.message else None
    found |= {"languages": site().languages, "chosen_language": chosen, "largest_file": MAX_BYTES}
    return page("desk.html", status, sheet=sheet, **found)


def _chosen_language() -> str:
    """The agent's choice for the reply. The form's empty choice outranks the address, which is the page's language."""
    return request.form.get("lang", request.args.get("lang", ""))


def _origin() -> str:
    public, root = site().settings.public_url, edition().root
    if public:
        return public if urlsplit(public).path else public + root
    return f"{'https' if request.scheme == 'https' else 'http'}://{request.host}{root}"
