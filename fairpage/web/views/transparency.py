"""The public audit, as a page and as JSON."""

from flask import Blueprint, Response, request

from fairpage.audit.reader import LedgerUnavailable
from fairpage.audit.standing import Standing
from fairpage.web.responses import json_response, storable
from fairpage.web.site import page, site
from fairpage.web.views.trouble import error_response
from fairpage.words.tables import message

views = Blueprint("transparency", __name__)


@views.get("/fair/transparency")
def transparency() -> Response:
    return storable(page("transparency.html", standing=_standing()), until=0)


@views.get("/fair/transparency.json")
def figures() -> Response:
    return storable(json_response(_standing().to_json()), until=0)


@views.errorhandler(LedgerUnavailable)
def unavailable(_: LedgerUnavailable) -> Response:
    # Zeros in its place would read as a clean record.
    response = error_response("ledger-unavailable", message("http.ledger-unavailable"), 503)
    response.headers["Retry-After"] = "10"
    return response


def _standing() -> Standing:
    return site().ledger.standing(max(1, request.args.get("page", 1, type=int)))
