"""The site's keys, and its signed word on a match."""

from flask import Blueprint, Response

from fairpage.core.errors import Trouble
from fairpage.web.site import site
from fairpage.web.views.records import asked_id
from fairpage.words.tables import message

views = Blueprint("receipts", __name__)


class NotSigning(Trouble):
    code = "no-signing-key"


@views.get("/fair/keys")
def keys() -> Response:
    """The verifier keys. They are never cached: after a rotation, an old list would disown the new key's receipts."""
    return Response("".join(f"{key}\n" for key in site().keys), mimetype="text/plain")


@views.get("/fair/receipt")
def receipt() -> Response:
    if site().signer.key is None:
        raise NotSigning(message("receipts.not-signing"))
    report, _ = site().shield.report(asked_id())
    return Response(site().signer.receipt(report.record), mimetype="text/plain")
