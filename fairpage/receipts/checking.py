"""The verdict with receipts, whose signatures the core cannot check with the standard library."""

from collections.abc import Iterable, Sequence

from fairpage.core import verdict
from fairpage.core.reader import parse_own, parse_record
from fairpage.core.record import OwnCopy
from fairpage.core.verdict import Result
from fairpage.receipts.keys import VerifierKey, read_verifier_keys
from fairpage.receipts.note import open_note


def compare_copies(result: Result, copies: Iterable[OwnCopy], keys: Sequence[VerifierKey]) -> Result:
    """Adds to the result how the copies differ. Raises InvalidCopy for a receipt that none of `keys` signed."""
    for own in copies:
        result.compare_with(own, lambda note: open_note(note, keys))
    return result


def verify(record: object, own: object = None, keys: str | Iterable[str] = ()) -> Result:
    """Judge a record (anything that `parse_record` takes), and compare it with the player's own copy if given.

    A copy's receipt needs the site's verifier `keys`, as a list or as the text of /fair/keys.
    """
    result = verdict.verify(parse_record(record))
    if own is not None:
        trusted = read_verifier_keys(keys if isinstance(keys, str) else " ".join(keys))
        compare_copies(result, [parse_own(own)], trusted)
    return result
