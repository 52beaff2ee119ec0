"""A player's history, as the backend lists it. Its key is a secret, so no message quotes it."""

import re
from typing import Any, NamedTuple

from fairpage.backend.errors import BackendError
from fairpage.core import fields
from fairpage.core.errors import InvalidRecord, Trouble
from fairpage.core.fields import Fields
from fairpage.words.tables import message

KEY = re.compile(r"(?!\.\.?$)[!-.0-~]{1,200}")  # no space or slash, and nothing that leads out of its path


class HistoryNotFound(Trouble):
    code = "history-not-found"


class Played(NamedTuple):
    match_id: str
    seat: int


def read_history(answer: Any) -> list[Played]:
    """Reads all entries or none: one that was passed over would break the run unseen."""
    entries = answer.get("matches") if isinstance(answer, dict) else None
    if not isinstance(entries, list):
        raise BackendError(message("backend.invalid-history"))
    seats: dict[str, int] = {}
    for entry in entries:
        try:
            given = Fields(entry)
            match_id, seat = given.get("matchId", fields.match_id), given.get("seat", fields.between(1, 2))
        except InvalidRecord:
            match_id = seat = None
        if not (match_id and seat):
            raise BackendError(message("backend.invalid-history"))
        seats.setdefault(match_id, seat)
    return [Played(*pair) for pair in seats.items()]
