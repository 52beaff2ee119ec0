"""The protocol page, and one match as a page, as JSON and as a file."""

import re
from datetime import UTC, datetime

from flask import Blueprint, Response, request

from fairpage.core.record import MAX_NUMBER, MAX_ROLLS
from fairpage.core.schemes import DICE_UINT32
from fairpage.links import check_match_id, match_path, read_reference
from fairpage.report import Report
from fairpage.web.examples import example_for
from fairpage.web.matchview import RollTable
from fairpage.web.responses import download, json_response, storable
from fairpage.web.site import page, see, site, templates
from fairpage.web.standalone import offline_file, standalone_file

views = Blueprint("match", __name__)


@views.get("/fair")
def fair() -> Response:
    if not request.args.get("match", "").strip():
        examples = [example_for(scheme, site().settings.rules.first_roll) for scheme in site().settings.rules.schemes]
        return storable(page("protocol.html", examples=examples, offline=offline_file()))
    match = read_reference(request.args["match"])
    if match.own_fragment:  # the browser must get the pasted link's own copy into its address
        return see(match_path(match.match_id, fragment=match.own_fragment))
    report, until = site().shield.report(match.match_id)
    table = RollTable(report, _number("roll"), _number("page"))
    response = page("match.html", report=report, table=table, ledger=site().ledger.note(match.match_id))
    return _cached(response, report, until)


@views.get("/fair/record")
def record_json() -> Response:
    report, until = site().shield.report(_asked_id())
    return _cached(json_response(report.record.to_json()), report, until)


@views.get("/fair/report")
def report_json() -> Response:
    report, until = site().shield.report(_asked_id())
    return _cached(json_response(report.to_json()), report, until)


@views.get("/fair/evidence")
def evidence() -> Response:
    match_id = _asked_id()
    report, until = site().shield.report(match_id)
    file = standalone_file(
        templates(),
        "evidence.html",
        "page/evidence.js",
        report=report,
        table=RollTable(report, per_page=MAX_ROLLS),
        ledger=site().ledger.note(match_id),
        today=datetime.now(UTC).date(),
    )
    name = re.sub("[^A-Za-z0-9_-]", "_", match_id)[:80]
    return _cached(download(file.body, f"fair-dice-{name}.html", file.policy), report, until)


@views.get("/audit/<path:given>")
def audit(given: str) -> Response:
    match_id = check_match_id(given.strip())
    if prefers_html():
        response = see(match_path(match_id))
    else:
        report, _ = site().shield.report(match_id)
        record = report.record
        payload = record.to_json()
        if record.scheme == DICE_UINT32:  # the names that the publisher's own verifier reads
            payload |= {"commitHash": record.commitment, "turnCount": record.turn_count or len(record.rolls)}
        response = _cached(json_response(payload), report, until=0)  # the page cache does not tell by Accept
    response.vary.add("Accept")
    return response


def prefers_html() -> bool:
    return request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"


def _asked_id() -> str:
    return read_reference(request.args.get("match", "")).match_id


def _number(name: str) -> int | None:
    number = request.args.get(name, type=int)
    return number if number is not None and 0 <= number <= MAX_NUMBER else None


def _cached(response: Response, report: Report, until: float) -> Response:
    return storable(response, until) if report.settled else response
