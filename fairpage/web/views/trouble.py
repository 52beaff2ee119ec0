"""Turns whatever went wrong into a page or JSON. None of it is a verdict."""

import errno

from flask import Blueprint, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestEntityTooLarge

from fairpage.backend.errors import Busy, MatchNotFound
from fairpage.core.errors import TooLarge, Trouble
from fairpage.core.messages import Message
from fairpage.links import BadMatchId
from fairpage.links.pasted import read_pasted
from fairpage.luck.storage import DiskFull
from fairpage.web.http.responses import json_response
from fairpage.web.http.statuses import STATUS_BY_CODE
from fairpage.web.site import page, site
from fairpage.web.views.records import prefers_html, prefers_json
from fairpage.words.tables import message

views = Blueprint("trouble", __name__)
JSON_PATHS = ("/fair/record", "/fair/report", "/fair/receipt", "/fair/matches")


@views.app_errorhandler(Trouble)
def trouble(error: Trouble) -> Response:
    response = error_response(error.code, error.said, STATUS_BY_CODE[error.code])
    if isinstance(error, Busy):
        response.headers["Retry-After"] = str(error.retry_after)
    return response


@views.app_errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> Response:
    return trouble(TooLarge(message("http.too-large")))


@views.app_errorhandler(OSError)
def disk_full(error: OSError) -> Response:
    """Answers an upload that found no room: a large one is spooled to disk while it is read."""
    if error.errno not in (errno.ENOSPC, errno.EDQUOT):
        raise error
    return trouble(DiskFull(message("http.disk-full")))


@views.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> Response:
    response = error_response(
        error.name.lower().replace(" ", "-"), message("http.status", status=error.code), error.code or 500
    )
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def error_response(code: str, said: Message, status: int) -> Response:
    if _answers_in_json():
        return json_response({"error": {"code": code, "message": str(said), "params": said.to_json(code)}}, status)
    asked = request.args.get("match", "")[:300]
    tried = _id_in(asked)
    ledger = site().ledger.note(tried) if tried and code == MatchNotFound.code else None
    return page("error.html", status, code=code, message=said, asked=asked, tried=tried, ledger=ledger)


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
