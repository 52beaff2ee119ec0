"""Luck from the moves: `/fair/luck`, its JSON, and the part that the match page loads."""

from flask import Blueprint, Response, request

from fairpage.backend.errors import Busy
from fairpage.core.errors import Trouble
from fairpage.core.record import MAX_NAME
from fairpage.links import check_match_id, in_url
from fairpage.luck.matches import match_of_record
from fairpage.luck.pooling import totals_of
from fairpage.luck.queue import Waiting, Wanted
from fairpage.luck.request import MOST_MATCHES, Asked, read_asked
from fairpage.luck.totals import FEWEST_FOR_ODDS, Missing, Totals
from fairpage.web.http.responses import json_response
from fairpage.web.site import page, see, site
from fairpage.web.views.records import asked_id, cached
from fairpage.words.tables import message

views = Blueprint("luck", __name__)
PATIENCE = 1.5  # seconds, in which a single match is usually measured
ASK_AGAIN, ASK_AGAIN_IF_BUSY = 2, 10
LONGEST_ADDRESS = 3000  # nginx refuses a redirect whose headers pass 4 kB


@views.route("/fair/luck", methods=["GET", "POST"])
def luck_page() -> Response:
    asked = Asked()
    try:
        asked = _asked()
        if request.method == "POST":
            return see(_address("/fair/luck", asked))
        answer = _answer(asked.wanted) if asked.wanted else None
    except Trouble as trouble:
        return _told(_page(trouble.status, asked, error=trouble), trouble)
    if isinstance(answer, Waiting):
        return _told(_page(202, asked, waiting=answer), answer)
    trouble_in_all = answer and _only_trouble(answer)
    return _page(
        trouble_in_all.status if trouble_in_all else 200, asked, totals=answer, audit_failed=_failed_by_audit(answer)
    )


@views.route("/fair/luck.json", methods=["GET", "POST"])
def luck_json() -> Response:
    try:
        asked = _asked()
        if not asked.wanted:
            check_match_id("")
        if request.method == "POST":
            return see(_address("/fair/luck.json", asked))
        answer = _answer(asked.wanted)
        if isinstance(answer, Waiting):
            return _told(json_response({"done": answer.done, "total": answer.total}, 202), answer)
        if trouble_in_all := _only_trouble(answer):
            return json_response(trouble_in_all.to_json(), trouble_in_all.status)
    except Trouble as trouble:
        return _told(json_response(trouble.to_json(), trouble.status), trouble)
    return json_response(answer.to_json())


@views.get("/fair/luck/part")
def part() -> Response:
    report, until = site().shield.report(asked_id())
    answer = _answer([match_of_record(report.record, report.verdict)])
    if isinstance(answer, Waiting):
        return _told(Response(status=202), answer)
    response = page("luck/part.html", totals=answer)
    return cached(response, report, until) if answer.measured else response


def _asked() -> Asked:
    request.max_form_parts = 10 * MOST_MATCHES
    token = request.values.get("held")
    held = site().held.get(token) if token else Asked()
    given = request.values.getlist("match") + list(held.references if request.method != "POST" else ())
    uploads = [(upload.filename or "", upload.read()) for upload in request.files.getlist("file") if upload]
    return read_asked(given, request.values.get("ids", ""), uploads, held.files)


def _choices() -> tuple[str, bool]:
    return request.values.get("player", "").strip()[:MAX_NAME], request.values.get("run") == "1"


def _address(path: str, asked: Asked) -> str:
    """Where a form's result is, so that it can be reloaded and asked for again."""
    query = [f"match={in_url(reference)}" for reference in asked.references]
    if asked.files or len("&".join(query)) > LONGEST_ADDRESS:
        query = [f"held={site().held.keep(asked)}"]
    player, run = _choices()
    query += [f"player={in_url(player)}"] * bool(player) + ["run=1"] * run
    return f"{path}?{'&'.join(query)}".rstrip("?")


def _answer(wanted: list[Wanted]) -> Totals | Waiting:
    outcomes = site().luck.ask(wanted, PATIENCE)
    if not isinstance(outcomes, Waiting):
        return totals_of(outcomes, *_choices())
    if not outcomes.queued:
        raise Busy(message("luck.busy"), ASK_AGAIN_IF_BUSY)
    return outcomes


def _only_trouble(totals: Totals) -> Trouble | None:
    first = totals.listed[0]
    return first.trouble if isinstance(first, Missing) and not totals.rows else None


def _failed_by_audit(totals: Totals | None) -> set[str]:
    """Records that add up, of matches that the ledger knows more about."""
    ids = [row.match.match_id for row in totals.rows if row.match.verdict == "verified"] if totals else []
    return {match_id for match_id in ids if match_id and site().ledger.note(match_id).verdict == "failed"}


def _page(status: int, asked: Asked, **context: object) -> Response:
    player, run = _choices()
    sent = [text for name in ("match", "ids", "start") for text in request.values.getlist(name)]
    typed = asked.typed or "\n".join(sent)  # `start` only fills the form in
    form = {"typed": typed.strip()[:100_000], "player": player, "run": run, "files": len(asked.files)}
    limits = {"most": MOST_MATCHES, "fewest": FEWEST_FOR_ODDS}
    again = f"?{request.query_string.decode('latin-1')}"
    return page("luck.html", status, form=form, held=request.values.get("held"), again=again, **limits, **context)


def _told(response: Response, why: Waiting | Trouble) -> Response:
    """When to ask again, if that will help."""
    if isinstance(why, Waiting | Busy):
        response.headers["Retry-After"] = str(why.retry_after if isinstance(why, Busy) else ASK_AGAIN)
    return response
