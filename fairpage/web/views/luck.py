"""Luck from the moves: `/fair/luck`, its JSON, and the part that the match page loads."""

from collections.abc import Iterable
from typing import NamedTuple

from flask import Blueprint, Response, request
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from fairpage.backend.errors import Busy
from fairpage.core.errors import FairpageError, TooLarge
from fairpage.core.record import MAX_NAME
from fairpage.links import BadMatchId, check_match_id, in_url
from fairpage.luck.history import MOST_MATCHES, History
from fairpage.luck.matches import match_of_record
from fairpage.luck.pooling import totals_of, totals_of_history
from fairpage.luck.queue import Item, Progress
from fairpage.luck.request import (
    MOST_UPLOAD_BYTES,
    UPLOAD_LIMITS,
    LuckRequest,
    history_key_in,
    load_request,
    read_request,
    store_request,
)
from fairpage.luck.totals import FEWEST_FOR_ODDS, Measured, Missing, Totals, with_audit
from fairpage.web.http.responses import json_response, with_retry_after
from fairpage.web.http.statuses import STATUS_BY_CODE
from fairpage.web.site import page, see, site
from fairpage.web.views.records import asked_id, cached
from fairpage.words.tables import message

views = Blueprint("luck", __name__)
WAIT = 1.5  # seconds, in which a single match is usually measured
RETRY_AFTER_IF_BUSY = 10
LONGEST_ADDRESS = 3000  # nginx refuses a redirect whose headers pass 4 kB
MOST_BYTES_READ = 2 * MOST_UPLOAD_BYTES  # past the limit, so that the refusal can name the file and keep the form
MOST_NAMES = 10


class Choices(NamedTuple):
    players: tuple[str, ...]
    run: bool
    seats: dict[str, int]  # by a match's label

    @classmethod
    def of(cls, fields: "MultiDict[str, str]") -> "Choices":
        names = (name.strip()[:MAX_NAME] for name in fields.getlist("player")[:MOST_NAMES])
        seats = {text[2:]: int(text[0]) for text in fields.getlist("seat") if text.startswith(("1:", "2:"))}
        return cls(tuple(dict.fromkeys(filter(None, names))), fields.get("run") == "1", seats)

    @property
    def query(self) -> list[tuple[str, str]]:
        seats = [("seat", f"{seat}:{label}") for label, seat in self.seats.items()]
        return [("player", name) for name in self.players] + seats + [("run", "1")] * self.run


@views.route("/fair/luck", methods=["GET", "POST"])
def luck_page() -> Response:
    given = LuckRequest()
    try:
        given = _read_request()
        if request.method == "POST":
            return see(_address("/fair/luck", given))
        answer = _answer(given.items) if given.items or _history_key() else None
    except FairpageError as error:
        return with_retry_after(_page(STATUS_BY_CODE[error.code], given, error=error), error)
    if isinstance(answer, Progress):
        return with_retry_after(_page(202, given, waiting=answer), answer)
    error_in_all = answer and _only_error(answer)
    return _page(STATUS_BY_CODE[error_in_all.code] if error_in_all else 200, given, totals=answer)


@views.route("/fair/luck.json", methods=["GET", "POST"])
def luck_json() -> Response:
    given = _read_request()
    if not (given.items or _history_key()):
        check_match_id("")
    if request.method == "POST":
        return see(_address("/fair/luck.json", given))
    answer = _answer(given.items)
    if isinstance(answer, Progress):
        return with_retry_after(json_response({"done": answer.done, "total": answer.total}, 202), answer)
    if error_in_all := _only_error(answer):
        return json_response(error_in_all.to_json(), STATUS_BY_CODE[error_in_all.code])
    return json_response(answer.to_json())


@views.get("/fair/luck/part")
def part() -> Response:
    report, until = site().cache.report(asked_id())
    answer = _totals([match_of_record(report.record, report.verdict)])
    if isinstance(answer, Progress):
        return with_retry_after(Response(status=202), answer)
    response = page("luck/part.html", totals=answer)
    return cached(response, report, until) if answer.measured else response


def _read_request() -> LuckRequest:
    request.max_form_parts, request.max_content_length = 10 * MOST_MATCHES, MOST_BYTES_READ
    try:
        token = request.values.get("held")
    except RequestEntityTooLarge:
        raise TooLarge(message("luck.files-too-large", limit=UPLOAD_LIMITS["limit"])) from None
    kept = load_request(site().luck_database, token) if token else LuckRequest()
    references = request.values.getlist("match") + list(kept.references if request.method != "POST" else ())
    uploads = [(upload.filename or "", upload.read()) for upload in request.files.getlist("file") if upload]
    given = read_request(references, request.values.get("ids", ""), uploads, kept.files)
    if _history_key() and (given.files or not all(map(history_key_in, given.references))):
        raise BadMatchId(message("luck.history-link-alone"))
    return given


def _fields() -> "MultiDict[str, str]":
    """What was sent, or only the address's part where the form was too large to be read."""
    try:
        return request.values
    except RequestEntityTooLarge:
        return request.args


def _history_key() -> str | None:
    fields = _fields()
    return fields.get("history", "").strip() or history_key_in(fields.get("ids", ""))


def _address(path: str, given: LuckRequest) -> str:
    """Where a form's result is, so that it can be reloaded and asked for again."""
    if key := _history_key():
        return f"{path}?{_written([('history', key), *(('last', last) for last in request.values.getlist('last'))])}"
    query = [("match", reference) for reference in given.references]
    if given.files or len(_written(query)) > LONGEST_ADDRESS:
        query = [("held", store_request(site().luck_database, given))]
    return f"{path}?{_written(query + Choices.of(request.values).query)}".rstrip("?")


def _written(query: Iterable[tuple[str, str]]) -> str:
    return "&".join(f"{name}={in_url(value)}" for name, value in query)


def _answer(items: list[Item]) -> Totals | Progress:
    if not (key := _history_key()):
        return _totals(items)
    last = request.values.get("last", type=int) if request.values.get("last") else MOST_MATCHES
    if not (last and 1 <= last <= MOST_MATCHES):
        raise BadMatchId(message("luck.bad-last", limit=MOST_MATCHES))
    history = History.newest(site().history(key), last)
    return _totals([*history.seats], history)


def _totals(items: list[Item], history: History | None = None) -> Totals | Progress:
    outcomes = site().luck.poll(items, WAIT)
    if isinstance(outcomes, Progress):
        if not outcomes.queued:
            raise Busy(message("luck.busy"), RETRY_AFTER_IF_BUSY)
        return outcomes
    audited = [*map(_audited, outcomes)]
    return totals_of_history(audited, history) if history else totals_of(audited, *Choices.of(request.values))


def _audited(outcome: Measured | Missing) -> Measured | Missing:
    match_id = outcome.match_id if isinstance(outcome, Missing) else outcome.match.match_id
    return with_audit(outcome, site().ledger.note(match_id).to_json()) if match_id else outcome


def _only_error(totals: Totals) -> FairpageError | None:
    first = next(iter(totals.listed), None)
    return first.error if isinstance(first, Missing) and not totals.rows else None


def _page(status: int, given: LuckRequest, **context: object) -> Response:
    fields = _fields()
    choices = Choices.of(fields)
    sent = [text for name in ("match", "ids", "start") for text in fields.getlist(name)]
    typed = given.typed or "\n".join(sent)  # `start` only fills the form in
    matches = [pair for pair in request.args.items(multi=True) if pair[0] in ("match", "ids", "held")]

    def chosen(players: Iterable[str], seats: dict[str, int] | None = None) -> str:
        """This page for other names, or with further seats."""
        changed = Choices(tuple(players), choices.run, choices.seats | seats if seats else {})
        return f"/fair/luck?{_written(matches + changed.query)}"

    form = {"typed": typed.strip()[:100_000], "files": len(given.files), **choices._asdict()}
    limits = {"most": MOST_MATCHES, "fewest": FEWEST_FOR_ODDS, "upload_limits": UPLOAD_LIMITS}
    again = f"?{request.query_string.decode('latin-1')}"
    context |= {"upload_token": fields.get("held"), "again": again, "chosen": chosen}
    return page("luck.html", status, form=form, **limits, **context)
