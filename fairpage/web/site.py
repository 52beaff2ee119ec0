"""What the views share for the life of a worker."""

import logging
from functools import lru_cache, partial
from typing import Any
from urllib.parse import quote

from flask import Response, current_app, request
from jinja2 import Environment

from fairpage.analysis.names import with_names
from fairpage.audit.reader import LedgerReader
from fairpage.backend.shield import Shield
from fairpage.core.record import Record
from fairpage.demo.backend import open_backend
from fairpage.demo.ledger import demo_ledger_url
from fairpage.settings import Settings
from fairpage.web.editions import Edition
from fairpage.web.rendering import make_templates
from fairpage.words.language import english

MOST_EDITIONS = 48


class Site:
    def __init__(self, settings: Settings, log: logging.Logger) -> None:
        self.settings = settings
        self.templates_for = lru_cache(MOST_EDITIONS)(partial(make_templates, settings))
        self.signer = settings.signer
        self.keys = self.signer.keys
        self.backend = open_backend(settings)
        self.shield = Shield(self._fetch, log)
        self.ledger = LedgerReader(demo_ledger_url() if settings.demo else settings.database_url)

    def _fetch(self, match_id: str) -> Record:
        return with_names(self.backend.fetch(match_id), self.settings.names)

    def close(self) -> None:
        self.backend.close()
        self.ledger.close()


def site() -> Site:
    current: Site = current_app.extensions["fairpage"]
    return current


def edition() -> Edition:
    return Edition(english(), quote(request.script_root))


def templates() -> Environment:
    return site().templates_for(edition())


def page(template: str, status: int = 200, **context: Any) -> Response:
    return Response(templates().get_template(template).render(context), status, mimetype="text/html")


def see(path: str) -> Response:
    """A redirect by path alone, which holds behind any proxy."""
    return Response(status=302, headers={"Location": edition().href(path)})
