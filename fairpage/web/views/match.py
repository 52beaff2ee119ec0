"""The protocol page, and one match as a page and as a file."""

import re
from datetime import UTC, datetime

from flask import Blueprint, Response, request

from fairpage.core.record import MAX_NUMBER, MAX_ROLLS
from fairpage.links import match_path, read_reference
from fairpage.web.examples import example_for
from fairpage.web.matchview import RollTable
from fairpage.web.responses import download, storable
from fairpage.web.site import page, see, site, templates
from fairpage.web.standalone import offline_file, standalone_file
from fairpage.web.views.records import asked_id, cached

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
    return cached(response, report, until)


@views.get("/fair/evidence")
def evidence() -> Response:
    match_id = asked_id()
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
    return cached(download(file.body, f"fair-dice-{name}.html", file.policy), report, until)


def _number(name: str) -> int | None:
    number = request.args.get(name, type=int)
    return number if number is not None and 0 <= number <= MAX_NUMBER else None
