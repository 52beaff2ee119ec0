"""The protocol page, and one match as a page and as a file."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, request

from fairpage.backend.errors import MatchNotFound
from fairpage.core.fields import Fields, decode_json, text
from fairpage.core.reader import parse_record
from fairpage.core.record import MAX_NUMBER, MAX_RECEIPT
from fairpage.demo.matches import demo_copies
from fairpage.links import check_match_id, match_path
from fairpage.links.address import CLOSERS
from fairpage.links.pasted import Pasted, read_pasted
from fairpage.receipts.evidence_file import check_signs
from fairpage.receipts.signing import record_sha256
from fairpage.report import Report, build_report
from fairpage.text import normalized
from fairpage.web.assets.bundle import joined_path
from fairpage.web.assets.files import static_url
from fairpage.web.assets.standalone import offline_file, standalone_file
from fairpage.web.http.responses import download, storable
from fairpage.web.presenters.examples import example_for
from fairpage.web.presenters.rolls import RollTable
from fairpage.web.site import MOST_EDITIONS, edition, page, see, site, templates
from fairpage.web.templating.editions import Edition
from fairpage.web.views.records import asked_id, cached
from fairpage.words.tables import message

views = Blueprint("match", __name__)


@views.get("/fair")
def fair() -> Response:
    if not request.args.get("match", "").strip():
        examples = [example_for(scheme, site().settings.rules.first_roll) for scheme in site().settings.rules.schemes]
        copies, offline = demo_copies() if site().settings.demo else {}, offline_file(edition().language.code)
        return storable(page("protocol.html", examples=examples, offline=offline, demo_copies=copies))
    pasted = read_pasted(request.args["match"])
    public_url = site().settings.public_url
    if not (pasted.is_from(request.host) or (public_url and pasted.is_from(urlsplit(public_url).netloc))):
        return _from_another_site(pasted)
    match = pasted.match.resolved(site().cache.report)
    # The browser must get these into its address.
    if match.own_fragment or match.punctuation or pasted.roll is not None:
        return _see_match(match.match_id, pasted.roll, match.own_fragment)
    try:
        report, until = site().cache.report(match.match_id)
    except MatchNotFound:
        if (bare := normalized(match.match_id).rstrip(CLOSERS)) in (match.match_id, ""):
            raise
        return _see_match(bare, _number("roll"))
    table = RollTable(report, _number("roll"), _number("page"), by_game=True, asked_game=_number("game"))
    response = page("match.html", report=report, table=table, ledger=site().ledger.note(match.match_id))
    response.headers["Link"] = _wanted_first(edition())
    return cached(response, report, until)


@views.get("/fair/evidence")
def evidence() -> Response:
    report, until = site().cache.report(asked_id())
    response = _evidence_file(report, site().signer.receipt(report.record))
    # Without the setting the file names the host that was asked, and the page cache does not tell by that.
    return cached(response, report, until if site().settings.public_url else 0)


@views.post("/fair/evidence")
def evidence_as_seen() -> Response:
    """The file for a record that the site served earlier. It is signed only by the receipt that comes with it."""
    if not request.is_json:  # so that no form on another site can make this one hand out a file
        abort(415)
    given = Fields(decode_json(request.get_data()))
    record = parse_record(given.get("record", lambda value: value))
    receipt = given.get("receipt", text(MAX_RECEIPT))
    if receipt:
        check_signs(receipt, record_sha256(record.to_json()), site().keys)
    return _evidence_file(build_report(record), receipt)


def _evidence_file(report: Report, receipt: str | None) -> Response:
    match_id = check_match_id(report.record.match_id or "")
    file = standalone_file(
        templates(),
        "evidence.html",
        "page/evidence.js",
        report=report,
        table=RollTable(report),
        origin=site().settings.public_url or request.url_root.rstrip("/"),
        path=match_path(match_id),
        ledger=site().ledger.note(match_id),
        proof=site().signer.proof(receipt),
        today=datetime.now(UTC).date(),
    )
    name = re.sub("[^A-Za-z0-9_-]", "_", match_id)[:80]
    return download(file.body, f"fair-dice-{name}.html", file.policy)


@lru_cache(MOST_EDITIONS)
def _wanted_first(shown: Edition) -> str:
    """Named in a header, these are on their way before the page itself has arrived."""
    style, script = static_url("site.css"), joined_path(shown.language, "page/match.js")
    wanted = {
        style: "preload; as=style",
        static_url("page/match/keep-fragment.js"): "preload; as=script",
        script: "modulepreload",
    }
    return ", ".join(f"<{shown.root}{path}>; rel={kind}" for path, kind in wanted.items())


def _from_another_site(pasted: Pasted) -> Response:
    why, same_id = message("http.other-site", host=pasted.host[:100]), match_path(pasted.match.match_id, pasted.roll)
    return page("error.html", 400, code="other-site", message=why, asked=request.args["match"][:300], same_id=same_id)


def _see_match(match_id: str, roll: int | None, fragment: str = "") -> Response:
    """Without the roll's anchor, which would take the place of an own copy that only the browser knows of."""
    path = match_path(match_id, roll, fragment)
    return see(path if fragment else path.partition("#")[0])


def _number(name: str) -> int | None:
    number = request.args.get(name, type=int)
    return number if number is not None and 0 <= number <= MAX_NUMBER else None
