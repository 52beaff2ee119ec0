"""One match as JSON, the site's signed word on it, and the keys that check that."""

from flask import Blueprint, Response, request

from fairpage.backend.errors import MatchNotFound
from fairpage.core.errors import FairpageError
from fairpage.core.record import WHITE_SPACE
from fairpage.links import check_match_id, match_path, read_reference
from fairpage.report import Report
from fairpage.web.http.responses import json_response, storable
from fairpage.web.http.statuses import STATUS_BY_CODE
from fairpage.web.site import see, site
from fairpage.words.tables import message

views = Blueprint("records", __name__)


class NotSigning(FairpageError):
    code = "no-signing-key"


@views.get("/fair/record")
def record_json() -> Response:
    report, until = site().cache.report(asked_id())
    return cached(json_response(report.record.to_json()), report, until)


@views.get("/fair/report")
def report_json() -> Response:
    match_id = asked_id()
    audit_note = {"audit": site().ledger.note(match_id).to_json()}
    try:
        report, until = site().cache.report(match_id)
    except MatchNotFound as missing:  # the audit may have seen it
        return json_response(missing.to_json() | audit_note, STATUS_BY_CODE[missing.code])
    return cached(json_response(report.to_json() | audit_note), report, until)


@views.get("/audit/<path:given>")
def audit(given: str) -> Response:
    match_id = check_match_id(given.strip(WHITE_SPACE))
    if prefers_html():
        response = see(match_path(match_id))
    else:
        report, _ = site().cache.report(match_id)
        record = report.record
        payload = record.to_json() | record.rules.publisher_fields(record)
        response = cached(json_response(payload), report, until=0)  # the page cache does not tell by Accept
    response.vary.add("Accept")
    return response


@views.get("/fair/receipt")
def receipt() -> Response:
    if site().signer.key is None:
        raise NotSigning(message("receipts.not-signing"))
    report, _ = site().cache.report(asked_id())
    return Response(site().signer.receipt(report.record), mimetype="text/plain")


@views.get("/fair/keys")
def keys() -> Response:
    """The verifier keys. They are never cached: after a rotation, an old list would disown the new key's receipts."""
    return Response("".join(f"{key}\n" for key in site().keys), mimetype="text/plain")


def prefers_html() -> bool:
    return request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"


def prefers_json() -> bool:
    """Whether Accept puts JSON before HTML. With no preference, this and `prefers_html` are both false."""
    return request.accept_mimetypes.best_match(["text/html", "application/json"]) == "application/json"


def asked_id() -> str:
    return read_reference(request.args.get("match", "")).resolved(site().cache.report).match_id


def cached(response: Response, report: Report, until: float) -> Response:
    return storable(response, until) if report.settled else response
