"""What can come of asking the game's backend, other than a record."""

from fairpage.core.errors import Trouble
from fairpage.core.messages import Message


class MatchNotFound(Trouble):
    code, status = "match-not-found", 404


class BackendError(Trouble):
    """The backend answered, but not with what was asked for. Asking again at once will not help."""

    code, status = "backend-error", 502


class BackendRefused(BackendError):
    """401 or 403: it says nothing about the match."""


class UnconfirmedId(BackendError):
    """The record names no match and its dice do not fit, so the id may be a misspelling that the backend let pass."""


class BackendDown(BackendError):
    """No answer, or a 5xx. It may pass."""


class Busy(Trouble):
    code, status = "busy", 503

    def __init__(self, said: Message, retry_after: int = 2) -> None:
        super().__init__(said)
        self.retry_after = retry_after


class BackendTimeout(Trouble):
    code, status = "backend-timeout", 504
