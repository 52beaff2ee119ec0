"""What the views share for the life of a worker."""

import logging
from functools import partial
from threading import Lock, Semaphore
from typing import Any
from urllib.parse import quote, urlencode

from cachetools import LRUCache, cached
from flask import Response, current_app, request
from jinja2 import Environment

from fairpage.audit.publish.guard import GuardedCache
from fairpage.audit.publish.reader import LedgerReader
from fairpage.backend.cache import TOO_MANY
from fairpage.backend.errors import BackendError, BackendTimeout, Busy
from fairpage.core.record import Record
from fairpage.demo.backend import open_backend
from fairpage.demo.ledger import ledger_url
from fairpage.luck.matches import Match, match_of_record
from fairpage.luck.queue import LuckQueue
from fairpage.luck.storage import Database
from fairpage.luck.totals import Measured
from fairpage.names import with_names
from fairpage.settings import Settings
from fairpage.web.templating.editions import Edition
from fairpage.web.templating.environment import make_templates
from fairpage.words.language import Language

MOST_EDITIONS = 48
KEPT_BY_SWITCHER = {"match", "roll", "game", "page", "list", "message", "ids", "held", "start", "player", "seat", "run"}
KEPT_ON_LUCK_PAGE = KEPT_BY_SWITCHER | {"history", "last"}  # a history's key is in no other page's links
MOST_HISTORY_CALLS = 8  # at once, so that a backend that hangs cannot take up the server's threads


class Site:
    def __init__(self, settings: Settings, log: logging.Logger) -> None:
        self.settings = settings
        self.languages = settings.offered_languages()
        self.templates_for = cached(LRUCache(MOST_EDITIONS), lock=Lock())(partial(make_templates, settings))
        self.signer = settings.signer
        self.keys = self.signer.keys
        self.backend = open_backend(settings)
        self.ledger = LedgerReader(ledger_url(settings))
        self.cache = GuardedCache(self._fetch, log, self.ledger)
        self.luck_database = Database()
        self.luck = LuckQueue(self.luck_database, self._match_for_luck, log)
        self._log, self._history_calls = log, Semaphore(MOST_HISTORY_CALLS)

    def history(self, key: str) -> dict[str, int]:
        """Asks the backend each time: a history is never cached, and its key never logged."""
        if not self._history_calls.acquire(blocking=False):
            raise Busy(TOO_MANY)
        try:
            return self.backend.history(key)
        except (BackendError, BackendTimeout) as fault:
            self._log.warning("%s in a history: %s", fault.code, fault)
            raise
        finally:
            self._history_calls.release()

    def _fetch(self, match_id: str) -> Record:
        record = self.backend.fetch_asked(match_id, lambda asked: self.ledger.note(asked).problem)
        return with_names(record, self.settings.names)

    def _match_for_luck(self, match_id: str) -> tuple[Match | Measured, float]:
        report, until = self.cache.report(match_id)
        match = match_of_record(report.record, report.verdict)
        measure = self.ledger.measure_of(match)
        return Measured.of(match, measure) if measure else match, until

    def close(self) -> None:
        self.luck.close()
        self.luck_database.remove()
        self.backend.close()
        self.ledger.close()


def site() -> Site:
    current: Site = current_app.extensions["fairpage"]
    return current


def edition() -> Edition:
    languages = site().languages
    chosen = languages.named(request.args.get("lang", ""))
    language = chosen or languages.accepted(request.environ.get("HTTP_ACCEPT_LANGUAGE", ""))
    return Edition(language, quote(request.script_root), chosen is not None)


def templates(language: Language | None = None) -> Environment:
    """The visitor's, or those of a language that links must keep."""
    return site().templates_for(edition()._replace(language=language, chosen=True) if language else edition())


def page(template: str, status: int = 200, **context: Any) -> Response:
    shown = edition()
    kept = KEPT_ON_LUCK_PAGE if request.path == "/fair/luck" else KEPT_BY_SWITCHER
    others = urlencode([pair for pair in request.args.items(multi=True) if pair[0] in kept])
    path = request.path if request.url_rule and not request.view_args else "/fair"
    address = f"{shown.root}{path}?{others}{'&' if others else ''}"
    html = site().templates_for(shown).get_template(template).render(context, address=address)
    return Response(html, status, {"Content-Language": shown.language.code}, mimetype="text/html")


def see(path: str) -> Response:
    """A redirect by path alone, which holds behind any proxy."""
    return Response(status=302, headers={"Location": edition().href(path)})
