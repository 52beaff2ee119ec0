"""Trouble that keeps a check from being made. None of it is a verdict, and no message repeats a record's value."""


class Trouble(Exception):
    code: str
    status: int

    def to_json(self) -> dict[str, dict[str, str]]:
        return {"error": {"code": self.code, "message": str(self)}}


class InvalidRecord(Trouble, ValueError):
    """A record, an own copy or an uploaded file that cannot be read."""

    code, status = "invalid-record", 400


class TooLarge(InvalidRecord):
    code, status = "too-large", 413


class BadMatchId(Trouble, ValueError):
    code, status = "bad-match-id", 400


class MatchNotFound(Trouble):
    code, status = "match-not-found", 404


class BackendError(Trouble):
    """The backend answered, but not with what was asked for. Asking again at once will not help."""

    code, status = "backend-error", 502


class BackendRefused(BackendError):
    """401 or 403: it says nothing about the match."""


class BackendDown(BackendError):
    """No answer, or a 5xx. It may pass."""


class Busy(Trouble):
    code, status = "busy", 503

    def __init__(self, message: str, retry_after: int = 2) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class BackendTimeout(Trouble):
    code, status = "backend-timeout", 504
