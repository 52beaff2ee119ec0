"""One match as JSON."""

from flask import Blueprint, Response, request

from fairpage.backend.errors import MatchNotFound
from fairpage.core.record import WHITE_SPACE
from fairpage.links import check_match_id, match_path, read_reference
from fairpage.report import Report
from fairpage.web.http.responses import json_response, storable
from fairpage.web.http.statuses import STATUS_BY_CODE
from fairpage.web.site import see, site

views = Blueprint("records", __name__)


@views.get("/fair/record")
def record_json() -> Response:
    report, until = site().shield.report(asked_id())
    return cached(json_response(report.record.to_json()), report, until)


@views.get("/fair/report")
def report_json() -> Response:
    match_id = asked_id()
    audit_note = {"audit": site().ledger.note(match_id).to_json()}
    try:
        report, until = site().shield.report(match_id)
    except MatchNotFound as missing:  # the audit may have seen it
        return json_response(missing.to_json() | audit_note, STATUS_BY_CODE[missing.code])
    return cached(json_response(report.to_json() | audit_note), report, until)


@views.get("/audit/<path:given>")
def audit(given: str) -> Response:
    match_id = check_match_id(given.strip(WHITE_SPACE))
    if prefers_html():
        response = see(match_path(match_id))
    else:
        report, _ = site().shield.report(match_id)
        record = report.record
        payload = record.to_json() | record.rules.publisher_fields(record)
        response = cached(json_response(payload), report, until=0)  # the page cache does not tell by Accept
    response.vary.add("Accept")
    return response


def prefers_html() -> bool:
    return request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"


def prefers_json() -> bool:
    """Whether Accept puts JSON before HTML. With no preference, this and `prefers_html` are both false."""
    return request.accept_mimetypes.best_match(["text/html", "application/json"]) == "application/json"


def asked_id() -> str:
    return read_reference(request.args.get("match", "")).resolved(site().shield.report).match_id


def cached(response: Response, report: Report, until: float) -> Response:
    return storable(response, until) if report.settled else response
