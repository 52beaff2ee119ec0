"""Luck from the moves: `/fair/luck`, its JSON, and the part that the match page loads."""

from flask import Blueprint, Response, request

from fairpage.backend.errors import Busy
from fairpage.core.errors import Trouble
from fairpage.core.record import MAX_NAME
from fairpage.links import check_match_id, in_url
from fairpage.luck.matches import match_of_record
from fairpage.luck.pooling import totals_of
from fairpage.luck.queue import Item, Progress
from fairpage.luck.request import MOST_MATCHES, LuckRequest, load_request, read_request, store_request
from fairpage.luck.totals import FEWEST_FOR_ODDS, Measured, Missing, Totals, with_audit
from fairpage.web.http.responses import json_response
from fairpage.web.http.statuses import STATUS_BY_CODE
from fairpage.web.site import page, see, site
from fairpage.web.views.records import asked_id, cached
from fairpage.words.tables import message

views = Blueprint("luck", __name__)
WAIT = 1.5  # seconds, in which a single match is usually measured
RETRY_AFTER, RETRY_AFTER_IF_BUSY = 2, 10
LONGEST_ADDRESS = 3000  # nginx refuses a redirect whose headers pass 4 kB


@views.route("/fair/luck", methods=["GET", "POST"])
def luck_page() -> Response:
    given = LuckRequest()
    try:
        given = _read_request()
        if request.method == "POST":
            return see(_address("/fair/luck", given))
        answer = _answer(given.items) if given.items else None
    except Trouble as trouble:
        return _with_retry_after(_page(STATUS_BY_CODE[trouble.code], given, error=trouble), trouble)
    if isinstance(answer, Progress):
        return _with_retry_after(_page(202, given, waiting=answer), answer)
    trouble_in_all = answer and _only_trouble(answer)
    return _page(STATUS_BY_CODE[trouble_in_all.code] if trouble_in_all else 200, given, totals=answer)


@views.route("/fair/luck.json", methods=["GET", "POST"])
def luck_json() -> Response:
    given = _read_request()
    if not given.items:
        check_match_id("")
    if request.method == "POST":
        return see(_address("/fair/luck.json", given))
    answer = _answer(given.items)
    if isinstance(answer, Progress):
        return _with_retry_after(json_response({"done": answer.done, "total": answer.total}, 202), answer)
    if trouble_in_all := _only_trouble(answer):
        return json_response(trouble_in_all.to_json(), STATUS_BY_CODE[trouble_in_all.code])
    return json_response(answer.to_json())


@views.get("/fair/luck/part")
def part() -> Response:
    report, until = site().shield.report(asked_id())
    answer = _answer([match_of_record(report.record, report.verdict)])
    if isinstance(answer, Progress):
        return _with_retry_after(Response(status=202), answer)
    response = page("luck/part.html", totals=answer)
    return cached(response, report, until) if answer.measured else response


def _read_request() -> LuckRequest:
    request.max_form_parts = 10 * MOST_MATCHES
    token = request.values.get("held")
    kept = load_request(site().luck_database, token) if token else LuckRequest()
    references = request.values.getlist("match") + list(kept.references if request.method != "POST" else ())
    uploads = [(upload.filename or "", upload.read()) for upload in request.files.getlist("file") if upload]
    return read_request(references, request.values.get("ids", ""), uploads, kept.files)


def _choices() -> tuple[str, bool]:
    return request.values.get("player", "").strip()[:MAX_NAME], request.values.get("run") == "1"


def _address(path: str, given: LuckRequest) -> str:
    """Where a form's result is, so that it can be reloaded and asked for again."""
    query = [f"match={in_url(reference)}" for reference in given.references]
    if given.files or len("&".join(query)) > LONGEST_ADDRESS:
        query = [f"held={store_request(site().luck_database, given)}"]
    player, run = _choices()
    query += [f"player={in_url(player)}"] * bool(player) + ["run=1"] * run
    return f"{path}?{'&'.join(query)}".rstrip("?")


def _answer(items: list[Item]) -> Totals | Progress:
    outcomes = site().luck.poll(items, WAIT)
    if not isinstance(outcomes, Progress):
        return totals_of([*map(_audited, outcomes)], *_choices())
    if not outcomes.queued:
        raise Busy(message("luck.busy"), RETRY_AFTER_IF_BUSY)
    return outcomes


def _audited(outcome: Measured | Missing) -> Measured | Missing:
    match_id = outcome.match_id if isinstance(outcome, Missing) else outcome.match.match_id
    return with_audit(outcome, site().ledger.note(match_id).to_json()) if match_id else outcome


def _only_trouble(totals: Totals) -> Trouble | None:
    first = totals.listed[0]
    return first.trouble if isinstance(first, Missing) and not totals.rows else None


def _page(status: int, given: LuckRequest, **context: object) -> Response:
    player, run = _choices()
    sent = [text for name in ("match", "ids", "start") for text in request.values.getlist(name)]
    typed = given.typed or "\n".join(sent)  # `start` only fills the form in
    form = {"typed": typed.strip()[:100_000], "player": player, "run": run, "files": len(given.files)}
    limits = {"most": MOST_MATCHES, "fewest": FEWEST_FOR_ODDS}
    again = f"?{request.query_string.decode('latin-1')}"
    return page("luck.html", status, form=form, held=request.values.get("held"), again=again, **limits, **context)


def _with_retry_after(response: Response, why: Progress | Trouble) -> Response:
    """Says when to ask again, if that will help."""
    if isinstance(why, Progress | Busy):
        response.headers["Retry-After"] = str(why.retry_after if isinstance(why, Busy) else RETRY_AFTER)
    return response
