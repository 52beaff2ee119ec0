"""Fetches records and the list of matches from the game's backend."""

import traceback
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from fairpage.backend.errors import BackendError, MatchNotFound
from fairpage.backend.transport import Caller
from fairpage.core import fields
from fairpage.core.errors import BadInput, InvalidRecord
from fairpage.core.fields import Fields, decode_json
from fairpage.core.reader import parse_backend_record, parse_record
from fairpage.core.record import Record, SiteRules
from fairpage.core.schemes import COMMIT
from fairpage.links import MatchRef, check_match_id, in_url
from fairpage.settings import Adapter, Settings
from fairpage.words.tables import message

SHORTEST_TELLING_SEED = 16


class ListPage(NamedTuple):
    match_ids: list[str]
    next_cursor: str | None


class Backend:
    def __init__(self, settings: Settings, mock: httpx.MockTransport | None = None) -> None:
        self.rules = settings.rules
        self.list_url = settings.backend_list_url
        self._settings = settings
        self._caller = Caller(settings.backend_timeout, settings.backend_token, mock)

    def close(self) -> None:
        self._caller.close()

    def fetch(self, match_id: str) -> Record:
        return self.read(self.fetch_json(match_id), match_id)

    def fetch_json(self, match_id: str) -> Any:
        """The answer after the adapter. It may hold a live seed, so it must not be shown."""
        url = (self._settings.backend_url or "").replace("{match}", in_url(check_match_id(match_id)))
        return _adapt(_decode(self._caller.get(url)), self._settings.backend_adapter)

    def read(self, answer: Any, match_id: str) -> Record:
        return _read_answer(answer, match_id, self.rules)

    def list_page(self, cursor: str) -> ListPage:
        url = (self.list_url or "").replace("{cursor}", in_url(cursor))
        page = _adapt(_decode(self._caller.get(url)), self._settings.backend_list_adapter)
        if isinstance(page, dict) and isinstance(page.get("matches"), list):
            ids, following = page["matches"], page.get("next")
            if all(type(item) in (str, int) for item in ids) and (following is None or type(following) in (str, int)):
                cursor = "" if following is None else str(following)
                if cursor.isprintable():
                    return ListPage([str(item) for item in ids], cursor or None)
        raise BackendError(message("backend.bad-list"))


def fetch_linked(link: MatchRef, caller: Caller) -> Record:
    """The record behind a link, from that site. Its rules are unknown here, so the record's own word counts."""
    answer = _decode(caller.get(f"{link.site}/fair/record?match={in_url(link.match_id)}"))
    try:
        stated = parse_record(answer)
    except InvalidRecord as error:
        raise BackendError(message("backend.invalid-record", cause=error.said)) from None
    return _read_answer(answer, link.match_id, SiteRules((stated.scheme,), stated.first_roll))


def _decode(body: bytes) -> Any:
    try:
        return decode_json(body)
    except BadInput:
        raise BackendError(message("backend.not-json")) from None


def _adapt(answer: Any, adapter: Adapter | None) -> Any:
    if adapter is None:
        return answer
    try:
        adapted = adapter(answer)
    except Exception as error:
        # Where it broke, but not the exception's text, which can quote a live seed.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        problem = message(
            "backend.adapter-failed", error=type(error).__name__, file=Path(frame.filename).name, line=frame.lineno
        )
    else:
        return adapted.to_json() if isinstance(adapted, Record) else adapted
    raise BackendError(problem)


def _read_answer(answer: Any, match_id: str, rules: SiteRules) -> Record:
    try:
        record = parse_backend_record(answer, match_id, rules)
    except InvalidRecord as error:
        if error.said.key == "refusals.other-match" and _stated_id(answer).casefold() == match_id.casefold():
            raise MatchNotFound(message("backend.other-case")) from None
        raise BackendError(message("backend.invalid-record", cause=error.said)) from None
    if not record.ended and _shows_live_seed(record, Fields(answer)):
        raise BackendError(message("backend.live-seed-shown"))
    return record


def _stated_id(answer: Any) -> str:
    return Fields(answer).get("matchId", fields.match_id) or ""


def _shows_live_seed(record: Record, given: Fields) -> bool:
    """Dropping serverSeed is not enough when the backend also copied it elsewhere, or swapped it with its hash."""
    try:
        seed = (given.get("serverSeed", fields.text(4096)) or "").strip().lower()
    except InvalidRecord:
        return False
    if len(seed) < SHORTEST_TELLING_SEED:
        return False
    public = [record.commitment, record.client_seed, *(part for player in record.players for part in player)]
    swapped = record.commitment is not None and COMMIT[record.scheme](record.commitment.encode()) == seed
    return swapped or any(seed in text.lower() for text in public if text)
