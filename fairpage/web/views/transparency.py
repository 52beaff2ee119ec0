"""The public audit, as a page and as JSON, and the list that mirrors read."""

import re

from flask import Blueprint, Response, abort, request

from fairpage.audit.ledger.problems import LISTS, LONG_LIVE
from fairpage.audit.publish.reader import LedgerUnavailable
from fairpage.audit.publish.summary import Summary
from fairpage.backend.errors import Busy
from fairpage.core.schemes import SCHEMES
from fairpage.web.http.responses import json_response, storable
from fairpage.web.site import page, site
from fairpage.web.views.errors import error_response
from fairpage.words.tables import message

views = Blueprint("transparency", __name__)


@views.get("/fair/transparency")
def transparency() -> Response:
    summary = _summary()
    only_mines = all(SCHEMES[name].deals_mines for name in site().settings.rules.schemes)
    template = "audit/list.html" if summary.chosen else "transparency.html"
    return storable(page(template, summary=summary, only_mines=only_mines), until=0)


@views.get("/fair/transparency.json")
def figures() -> Response:
    return storable(json_response(_summary().to_json()), until=0)


@views.get("/fair/matches")
def public_list() -> Response:
    cursor = request.args.get("cursor") or "0"
    if not site().settings.public_list:
        abort(404)
    if not re.fullmatch("[0-9]{1,9}", cursor):
        abort(400)
    return json_response(site().ledger.public_ids(int(cursor)))


class NoFigures(Busy):
    code = "ledger-unavailable"


@views.errorhandler(LedgerUnavailable)
def unavailable(_: LedgerUnavailable) -> Response:
    return error_response(NoFigures(message("http.ledger-unavailable"), 10))  # zeros would read as a clean record


def _summary() -> Summary:
    chosen = request.args.get("list") or None
    if chosen not in (None, LONG_LIVE, *LISTS):
        abort(404)
    return site().ledger.summary(max(1, request.args.get("page", 1, type=int)), chosen)
