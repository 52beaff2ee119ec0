"""What a check can find, and which verdict follows from it."""

from collections.abc import Iterable
from typing import NamedTuple

from fairpage.core.record import Json, without_absent

CODES_BY_LEVEL = {
    "fail": (
        "commitment-mismatch",
        "client-seed-mismatch",
        "roll-mismatch",
        "roll-sequence",
        "opening-rule",
        "mines-mismatch",
    ),
    "differs": ("own-commitment", "own-terms", "own-seed", "own-rolls"),
    "incomplete": ("no-commitment", "seed-withheld", "not-recorded", "seat-missing", "own-seed-unseen"),
    "note": ("ties-unlisted", "opening-order", "same-seat", "no-client-seed"),
}
LEVELS = {code: level for level, codes in CODES_BY_LEVEL.items() for code in codes}


class Finding(NamedTuple):
    code: str
    message: str
    n: int | None = None

    @property
    def level(self) -> str:
        return LEVELS[self.code]

    def to_json(self) -> Json:
        return without_absent({"code": self.code, "level": self.level, "n": self.n, "message": self.message})


def verdict_of(findings: Iterable[Finding], ended: bool) -> str:
    levels = {finding.level for finding in findings}
    if "fail" in levels:
        return "failed"
    if "differs" in levels:
        return "differs"
    if not ended:
        return "pending"
    return "incomplete" if "incomplete" in levels else "verified"
