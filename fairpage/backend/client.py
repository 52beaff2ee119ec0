"""Fetches records, the list of matches and players' histories from the game's backend."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from fairpage.backend.errors import BackendError, MatchNotFound, UnconfirmedId
from fairpage.backend.history import KEY, HistoryNotFound, read_history
from fairpage.backend.liveseed import shows_live_seed
from fairpage.backend.misspelt_id import only_the_id_may_be_wrong
from fairpage.backend.transport import Caller
from fairpage.core import fields
from fairpage.core.errors import BadInput, InvalidRecord
from fairpage.core.fields import Fields, decode_json
from fairpage.core.reader import parse_backend_record, parse_record
from fairpage.core.record import Record, SiteRules
from fairpage.links import MatchRef, check_match_id, in_url
from fairpage.settings import Adapter, Settings
from fairpage.words.tables import message


class Answer(NamedTuple):
    """The backend's answer, before and after the adapter. It may hold a live seed, so it must not be shown."""

    body: bytes
    adapted: Any

    @property
    def names_its_match(self) -> bool:
        return Fields(self.adapted).has("matchId")


class Backend:
    def __init__(self, settings: Settings, mock: httpx.MockTransport | None = None) -> None:
        self.rules = settings.rules
        self.list_url = settings.backend_list_url
        self._settings = settings
        self._caller = Caller(settings.backend_timeout, settings.backend_token, mock)

    def close(self) -> None:
        self._caller.close()

    def fetch(self, match_id: str, listed: bool = False) -> Record:
        """The match's record. `listed` says that the id is from the backend's own list, and so is spelt right."""
        return self.read(self.adapt(self.fetch_body(match_id)), match_id, listed)

    def fetch_asked(self, match_id: str, audit_problem: Callable[[str], object]) -> Record:
        """The record for an id that a person gave. One that the audit holds a problem against counts as listed."""
        try:
            return self.fetch(match_id)
        except UnconfirmedId:
            if not audit_problem(match_id):
                raise
            return self.fetch(match_id, listed=True)

    def fetch_body(self, match_id: str) -> bytes:
        return self._caller.get((self._settings.backend_url or "").replace("{match}", in_url(check_match_id(match_id))))

    def adapt(self, body: bytes) -> Answer:
        return Answer(body, _adapt(decode_body(body), self._settings.backend_adapter))

    def read(self, answer: Answer, match_id: str, listed: bool = False) -> Record:
        record = _read_answer(answer.adapted, match_id, self.rules)
        if record.seed_is_secret:
            # Decoded anew, since an adapter may have taken the seed out of what it was given.
            sent = decode_body(answer.body) if self._settings.backend_adapter else None
            _refuse_live_seed(record, answer.adapted, sent)
        if not (listed or answer.names_its_match) and only_the_id_may_be_wrong(record):
            raise UnconfirmedId(message("backend.unconfirmed-id"))
        return record

    def list_json(self, cursor: str) -> Any:
        """A page of the list of matches, after the adapter."""
        url = (self.list_url or "").replace("{cursor}", in_url(cursor))
        return _adapt(decode_body(self._caller.get(url)), self._settings.backend_list_adapter)

    def history(self, key: str) -> dict[str, int]:
        """The matches of the player who has this key, newest first. It raises HistoryNotFound for any other key."""
        if (url := self._settings.backend_history_url) and KEY.fullmatch(key):
            with suppress(MatchNotFound):
                return read_history(decode_body(self._caller.get(url.replace("{player}", in_url(key)))))
        raise HistoryNotFound(message("backend.no-history"))


def fetch_linked(link: MatchRef, caller: Caller) -> Record:
    """The record behind a link, from that site. Its rules are unknown here, so the record's own word counts."""
    answer = decode_body(caller.get(f"{link.site}/fair/record?match={in_url(link.match_id)}"))
    try:
        stated = parse_record(answer)
    except InvalidRecord as error:
        raise BackendError(message("backend.invalid-record", cause=error.message)) from None
    record = _read_answer(answer, link.match_id, SiteRules((stated.scheme,), stated.first_roll))
    if record.seed_is_secret:
        _refuse_live_seed(record, answer)
    return record


def decode_body(body: bytes) -> Any:
    try:
        return decode_json(body)
    except BadInput:
        raise BackendError(message("backend.not-json")) from None


def _adapt(answer: Any, adapter: Adapter | None) -> Any:
    if adapter is None:
        return answer
    try:
        adapted = adapter(answer)
    except (Exception, SystemExit) as error:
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
        return parse_backend_record(answer, match_id, rules)
    except InvalidRecord as error:
        other_id = (
            Fields(answer).get("matchId", fields.match_id) if error.message.key == "refusals.other-match" else None
        )
        if other_id and other_id.casefold() == match_id.casefold():
            raise MatchNotFound(message("backend.other-case")) from None
        raise BackendError(message("backend.invalid-record", cause=error.message)) from None


def _refuse_live_seed(record: Record, *answers: object) -> None:
    if shows_live_seed(record, *answers):
        raise BackendError(message("backend.live-seed-shown"))
