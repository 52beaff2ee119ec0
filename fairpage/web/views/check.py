"""`/fair/check`: verifies what the visitor brings. With JavaScript the form never gets here."""

from flask import Blueprint, Response, request

from fairpage.core.errors import BadInput
from fairpage.core.fields import WHITE_SPACE
from fairpage.core.record import MAX_ROLLS, Record
from fairpage.inputs.records import read_record
from fairpage.inputs.typed import InvalidForm, typed_record
from fairpage.report import build_report
from fairpage.web.matchview import RollTable
from fairpage.web.responses import json_response, storable
from fairpage.web.site import page
from fairpage.words.tables import message

views = Blueprint("check", __name__)


@views.get("/fair/check")
def form() -> Response:
    return storable(page("check.html", typed={}))


@views.post("/fair/check")
def check() -> Response:
    if request.is_json:
        return json_response(build_report(read_record(request.get_data())).to_json())
    upload, pasted = request.files.get("file"), request.form.get("record", "")
    whole = "serverSeed" not in request.form or bool(upload or pasted)
    # A pasted record is never sent back: it could hold a live seed.
    typed = {} if whole else request.form
    try:
        report = build_report(
            _whole_record(upload.read() if upload else None, pasted) if whole else typed_record(typed)
        )
    except BadInput as error:
        return page("check.html", error.status, typed=typed, error=error)
    return page("check.html", typed=typed, report=report, table=RollTable(report, per_page=MAX_ROLLS))


def _whole_record(upload: bytes | None, pasted: str) -> Record:
    pasted = pasted.strip(WHITE_SPACE)
    if upload is not None and pasted:
        raise InvalidForm(message("check.not-both"))
    if upload is None and not pasted:
        raise InvalidForm(message("check.need-record"))
    return read_record(pasted if upload is None else upload)
