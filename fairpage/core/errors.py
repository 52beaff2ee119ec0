"""What keeps a check from being made. None of it is a verdict, and no refusal repeats a value, which may be a seed."""

from fairpage.core.messages import Json, Message, Sentence

REFUSALS: dict[str, Sentence] = {
    "too-large": "The record is larger than 4 MiB.",
    "not-json": "The record is not valid JSON (line {line}, column {column}).",
    "not-utf-8": "The record is not UTF-8 text.",
    "too-deep": "The record is nested too deeply or holds a number that is too long.",
    "not-an-object": "A JSON object with named fields was expected.",
    "nothing-to-check": "The record needs at least one of status, commitment, serverSeed, rolls or minePositions.",
    "too-much-hashing": "The record's chains hold more than {limit} seeds.",
    "coming-seed": "A seed of this live match does not lead to its commitment. It may be that of a roll to come, so "
    "the record is not shown.",
    "in-entry": "There is a fault in entry {position} of {field}. {cause}",
    "in-own-copy": "Your own copy cannot be read. {cause}",
    "unknown-part": "The link has a part that is empty or unknown: {part}",
    "receipt-unreadable": "The receipt is not whole, or is not a receipt.",
    "receipt-unknown-key": "The receipt is not signed by any of the site's keys.",
    "receipt-bad-signature": "The receipt's signature does not fit its text.",
    "receipt-other-match": "The receipt is for another match.",
    "receipt-no-key": "The receipt was not checked, because no key of the site was given.",
    "receipt-no-crypto": "The receipt was not checked, because this browser cannot check its signature.",
    "missing": "The field {field} is missing.",
    "given-twice": "The field {field} is given twice, with different values.",
    "not-text": "The field {field} must be text.",
    "too-long": "The field {field} is longer than {limit} characters.",
    "broken-text": "The field {field} is not valid Unicode text.",
    "not-whole": "The field {field} must be a whole number from {low} to {high}.",
    "not-a-list": "The field {field} must be a list of at most {limit} entries.",
    "not-a-hash": "The field {field} must be exactly 64 hex digits (0-9 and a-f).",
    "not-a-choice": "The field {field} must be one of {choices}.",
    "not-dice": "The field {field} must be two numbers from 1 to 6.",
    "board-full": "The field {field} must be below the number of tiles.",
    "other-match": "The field {field} is that of another match.",
    "other-scheme": "The field {field} is not one that this site publishes.",
    "other-first-roll": "The field {field} is not the one that this site publishes.",
}


def refusal(reason: str, **params: object) -> Message:
    return Message(f"refusals.{reason}", REFUSALS[reason], params)


class FairpageError(Exception):
    """An error that a user is told of: a `code` for programs, and a sentence for people."""

    code: str

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    @property
    def cause(self) -> Message:
        """The innermost message: what is wrong, without where."""
        message = self.message
        while isinstance(inner := message.params.get("cause"), Message):
            message = inner
        return message

    def to_json(self) -> Json:
        return {"error": {"code": self.code, "message": str(self), "params": self.message.to_json(self.code)}}


class BadInput(FairpageError, ValueError):
    """Something that a person or a program gave cannot be read. A subclass says what."""

    code = "invalid-record"


class InvalidRecord(BadInput):
    pass


class InvalidCopy(BadInput):
    """A player's own copy."""


class TooLarge(BadInput):
    code = "too-large"
