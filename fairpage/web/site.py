"""What the views share for the life of a worker."""

import logging
from typing import Any, NamedTuple

from flask import Response, current_app

from fairpage.audit.reader import LedgerReader, LedgerUnavailable
from fairpage.audit.standing import Problem
from fairpage.backend.client import Backend
from fairpage.backend.shield import Shield
from fairpage.demo.ledger import demo_ledger_url
from fairpage.settings import Settings
from fairpage.web.rendering import make_templates


class LedgerNote(NamedTuple):
    """What the audit holds against one match."""

    problem: Problem | None = None
    unavailable: bool = False


class Site:
    def __init__(self, settings: Settings, log: logging.Logger) -> None:
        self.settings = settings
        self.templates = make_templates(settings)
        self.backend = Backend(settings)
        self.shield = Shield(self.backend.fetch, log)
        self.ledger = LedgerReader(demo_ledger_url() if settings.demo else settings.database_url)

    def close(self) -> None:
        self.backend.close()
        self.ledger.close()

    def ledger_note(self, match_id: str) -> LedgerNote:
        try:
            return LedgerNote(self.ledger.problem(match_id))
        except LedgerUnavailable:
            return LedgerNote(unavailable=True)


def site() -> Site:
    current: Site = current_app.extensions["fairpage"]
    return current


def page(template: str, status: int = 200, **context: Any) -> Response:
    return Response(site().templates.get_template(template).render(context), status, mimetype="text/html")
