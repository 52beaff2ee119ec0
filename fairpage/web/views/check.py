"""`/fair/check`: verifies what the visitor brings. With JavaScript the form never gets here."""

from flask import Blueprint, Response, request

from fairpage.checkform.answer import answer_record, answer_seeds
from fairpage.checkform.pasted import find_record
from fairpage.core.record import MAX_ROLLS
from fairpage.report import Report, build_report
from fairpage.web.http.responses import json_response, storable
from fairpage.web.http.statuses import STATUS_BY_CODE
from fairpage.web.presenters.rolls import RollTable
from fairpage.web.site import edition, page, site
from fairpage.words.tables import message

views = Blueprint("check", __name__)


@views.get("/fair/check")
def form() -> Response:
    return storable(page("check.html", typed={}))


@views.post("/fair/check")
def check() -> Response:
    if request.is_json:
        return json_response(build_report(find_record(request.get_data()).record).to_json())
    upload, pasted = request.files.get("file"), request.form.get("record", "")
    if "serverSeed" not in request.form or upload or pasted:
        answer = answer_record(pasted, upload.read() if upload else None, site().keys)
    else:
        answer = answer_seeds(request.form, edition().language.say(message("check.game-word")))
    report = answer.result and Report(answer.result, copies=answer.saved.copies if answer.saved else ())
    response = page(
        "check.html",
        STATUS_BY_CODE[answer.error_code] if answer.error_code else 200,
        answer=answer,
        typed=request.form if answer.typed else {},  # a pasted record is never sent back: it could hold a live seed
        error=next(iter(answer.complaints.values()), None),
        report=report,
        table=report and RollTable(report, per_page=MAX_ROLLS),
    )
    response.headers["Cache-Control"] = "private, no-cache"  # with no-store, Back would end in the browser's error page
    return response
