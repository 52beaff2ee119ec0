"""What can come of asking the game's backend, other than a record."""

from fairpage.core.errors import FairpageError
from fairpage.core.messages import Message


class MatchNotFound(FairpageError):
    code = "match-not-found"


class BackendError(FairpageError):
    """The backend answered, but not with what was asked for. Asking again at once will not help."""

    code = "backend-error"


class BackendRefused(BackendError):
    """401 or 403: it says nothing about the match."""


class UnconfirmedId(BackendError):
    """The record names no match and its dice do not fit, so the id may be a misspelling that the backend let pass."""


class BackendDown(BackendError):
    """No answer, or a 5xx. It may pass."""


class Busy(FairpageError):
    code = "busy"

    def __init__(self, message: Message, retry_after: int = 2) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class BackendTimeout(FairpageError):
    code = "backend-timeout"
