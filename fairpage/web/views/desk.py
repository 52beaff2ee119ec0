"""`/fair/support`: from a player's message to a reply."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, request

from fairpage.core.errors import BadInput, TooLarge
from fairpage.core.record import MAX_BYTES
from fairpage.desk.inquiry import inquire
from fairpage.desk.language import choose_language
from fairpage.desk.worksheet import Worksheet, read_worksheet
from fairpage.web.http.responses import json_response
from fairpage.web.http.statuses import STATUS_BY_CODE
from fairpage.web.site import edition, page, site
from fairpage.web.templating.editions import Edition
from fairpage.web.templating.replies import write_reply
from fairpage.web.views.records import prefers_json
from fairpage.words.tables import message

views = Blueprint("desk", __name__)
LARGEST_UPLOAD = 8 * MAX_BYTES  # past the file's own limit, so that too large a file does not cost the message
JSON_FIELDS = ("message", "match", "history", "file", "last", "roll", "add", "lang")


@views.route("/fair/support", methods=["GET", "POST"])
def desk() -> Response:
    wants_json = request.is_json or prefers_json()
    sheet = _worksheet()
    if request.method != "POST" and not (sheet.message or sheet.history):
        return _page(sheet)
    try:
        inquiry = inquire(sheet, site().backend, site().cache, site().ledger, site().settings)
    except TooLarge as error:
        if wants_json:
            raise
        return _page(sheet, STATUS_BY_CODE[error.code], error=error)
    language, source = choose_language(site().languages, sheet.typed["lang"], inquiry.complaint.text)
    # A guess stays out of the reply's links, where the player's browser knows better.
    writing = site().templates_for(Edition(language, edition().root, source in ("agent", "link")))
    sheet.take_draft(write_reply(writing, inquiry, _origin()))
    if wants_json:
        reply = {"reply": sheet.draft, "language": language.code, "languageSource": source}
        return json_response(inquiry.to_json() | reply)
    totals = inquiry.measured_luck(site().luck)
    luck = writing.get_template("reply/luck.txt").render(totals=totals, inquiry=inquiry).strip() if totals else None
    return _page(sheet, inquiry=inquiry, luck=luck, reply_language=language, language_source=source)


def _worksheet() -> Worksheet:
    if request.is_json:
        fields = _json_fields()
        files = [("file", fields["file"].encode("utf-8-sig"))] if fields.get("file") else []
        return read_worksheet(request.args.to_dict() | fields, files, site().keys)
    if request.mimetype == "multipart/form-data":
        request.max_content_length = LARGEST_UPLOAD
    uploads = [
        (upload.filename or "", upload.read(MAX_BYTES + 1)) for upload in request.files.getlist("file") if upload
    ]
    # The form's empty choice of a language outranks the address, which gives the page's.
    return read_worksheet(request.args.to_dict() | request.form.to_dict(), uploads, site().keys)


def _json_fields() -> dict[str, str]:
    """A body of another shape is refused. Read as an empty message, it would ask every customer for a link."""
    body = request.get_json(silent=True)
    given = {name: body[name] for name in JSON_FIELDS if body.get(name) is not None} if isinstance(body, dict) else {}
    if given.keys().isdisjoint(JSON_FIELDS[:4]) or not all(isinstance(value, str | int) for value in given.values()):
        raise BadInput(message("desk.not-a-ticket"))
    return {name: str(value).encode(errors="replace").decode() for name, value in given.items()}


def _page(sheet: Worksheet, status: int = 200, **found: object) -> Response:
    chosen = site().languages.named(sheet.typed["lang"]) if found else None
    found |= {"languages": site().languages, "chosen_language": chosen, "largest_file": MAX_BYTES}
    has_histories = site().settings.demo or site().settings.backend_history_url
    return page("desk.html", status, sheet=sheet, has_histories=has_histories, **found)


def _origin() -> str:
    public, root = site().settings.public_url, edition().root
    if public:
        return public if urlsplit(public).path else public + root
    return f"{'https' if request.scheme == 'https' else 'http'}://{request.host}{root}"
