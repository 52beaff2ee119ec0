"""The verdict with receipts, whose signatures the core cannot check with the standard library."""

from collections.abc import Callable, Iterable, Sequence

from fairpage.core import verdict
from fairpage.core.reader import parse_own
from fairpage.core.verdict import Result
from fairpage.receipts.keys import VerifierKey, read_verifier_keys
from fairpage.receipts.note import open_note


def signed_by(keys: Sequence[VerifierKey]) -> Callable[[str], str]:
    """Gives a note's text if one of `keys` signed it."""
    return lambda note: open_note(note, keys)[0]


def verify(record: object, own: object = None, keys: str | Iterable[str] = ()) -> Result:
    """Judge a record (anything that `parse_record` takes), and compare it with the player's own copy if given.

    A copy's receipt needs the site's verifier `keys`, as a list or as the text of /fair/keys.
    """
    result = verdict.verify(record)
    if own is not None:
        trusted = read_verifier_keys(keys if isinstance(keys, str) else " ".join(keys))
        result.compare_with(parse_own(own), signed_by(trusted))
    return result
