"""A player's history, as the backend lists it. Its key is a secret, so no message quotes it."""

import re
from contextlib import suppress

from fairpage.backend.errors import BackendError
from fairpage.core import fields
from fairpage.core.errors import FairpageError, InvalidRecord
from fairpage.core.fields import Fields
from fairpage.words.tables import message

KEY = re.compile(r"(?!\.\.?$)[!-.0-~]{1,200}")  # no space or slash, and nothing that leads out of its path


class HistoryNotFound(FairpageError):
    code = "history-not-found"


def read_history(answer: object) -> dict[str, int]:
    """The player's seat by each match's id. It reads all entries or none, since a skipped one would break the run."""
    seats: dict[str, int] = {}
    with suppress(InvalidRecord):
        if isinstance(answer, dict) and isinstance(answer.get("matches"), list):
            for given in map(Fields, answer["matches"]):
                seats.setdefault(given.need("matchId", fields.match_id), given.need("seat", fields.between(1, 2)))
            if "" not in seats:
                return seats
    raise BackendError(message("backend.invalid-history"))
