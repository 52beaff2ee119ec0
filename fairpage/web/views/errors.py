"""Turns whatever went wrong into a page or JSON. None of it is a verdict."""

import errno

from flask import Blueprint, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestEntityTooLarge

from fairpage.backend.errors import MatchNotFound
from fairpage.core.errors import FairpageError, TooLarge
from fairpage.links import BadMatchId
from fairpage.links.pasted import read_pasted
from fairpage.luck.storage import DiskFull
from fairpage.web.http.responses import json_response, with_retry_after
from fairpage.web.http.statuses import STATUS_BY_CODE
from fairpage.web.site import page, site
from fairpage.web.views.records import prefers_html, prefers_json
from fairpage.words.tables import message

views = Blueprint("errors", __name__)
JSON_PATHS = ("/fair/record", "/fair/report", "/fair/receipt", "/fair/matches")


@views.app_errorhandler(FairpageError)
def error_response(error: FairpageError, status: int | None = None) -> Response:
    status = status or STATUS_BY_CODE[error.code]
    if _answers_in_json():
        return with_retry_after(json_response(error.to_json(), status), error)
    asked = request.args.get("match", "")[:300]
    tried = _id_in(asked)
    ledger = site().ledger.note(tried) if tried and isinstance(error, MatchNotFound) else None
    shown = page("error.html", status, code=error.code, message=error.message, asked=asked, tried=tried, ledger=ledger)
    return with_retry_after(shown, error)


@views.app_errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> Response:
    return error_response(TooLarge(message("http.too-large")))


@views.app_errorhandler(OSError)
def disk_full(error: OSError) -> Response:
    """Answers an upload that found no room: a large one is spooled to disk while it is read."""
    if error.errno not in (errno.ENOSPC, errno.EDQUOT):
        raise error
    return error_response(DiskFull(message("http.disk-full")))


@views.app_errorhandler(HTTPException)
def http_error(raised: HTTPException) -> Response:
    error = FairpageError(message("http.status", status=raised.code))
    error.code = raised.name.lower().replace(" ", "-")
    response = error_response(error, raised.code or 500)
    if isinstance(raised, MethodNotAllowed):
        response.allow.update(raised.valid_methods or ())
    return response


def _answers_in_json() -> bool:
    if request.path in JSON_PATHS or request.path.endswith(".json") or request.is_json:
        return True
    if request.path == "/fair/support":
        return prefers_json()
    return request.path.startswith("/audit/") and not prefers_html()


def _id_in(asked: str) -> str | None:
    try:
        return read_pasted(asked).match.match_id
    except BadMatchId:
        return None
