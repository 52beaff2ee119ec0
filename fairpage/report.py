"""What pages, JSON and the terminal present: a verdict with its luck and hints."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fairpage.analysis.comparison import Comparison, compare_match_file
from fairpage.analysis.hints import Hint, hints_for
from fairpage.analysis.luck import Luck, luck_of
from fairpage.core.findings import Finding
from fairpage.core.record import Json, OwnCopy, Record
from fairpage.core.rolls import starter_of
from fairpage.core.verdict import Result, verify
from fairpage.inputs.matchfile import FileGame


@dataclass
class Report:
    result: Result
    file_comparison: Comparison | None = None

    @property
    def record(self) -> Record:
        return self.result.record

    @cached_property
    def verdict(self) -> str:
        return self.result.verdict

    @cached_property
    def codes(self) -> set[str]:
        return self.result.codes

    @property
    def settled(self) -> bool:
        """Whether an honest backend has no more to add."""
        return self.record.ended and "seed-withheld" not in self.codes

    @property
    def openings_unchecked(self) -> Literal["starter", "dice"] | None:
        """What kept the opening rule from being checked in some game: an unknown starter, or wrong dice."""
        rolls, wrong = self.record.rolls, {found.n for found in self.result.findings if found.code == "roll-mismatch"}
        openings = [index for index, roll in enumerate(rolls) if roll.kind == "opening"]
        if not all(starter_of(rolls, index) for index in openings):
            return "starter"
        return "dice" if any(rolls[index].n in wrong for index in openings) else None

    @cached_property
    def hints(self) -> list[Hint]:
        return hints_for(self.result)

    @cached_property
    def luck(self) -> Luck | None:
        return luck_of(self.record)

    def findings(self, *levels: str) -> list[Finding]:
        """Those of these levels, in the order of the levels."""
        return [finding for level in levels for finding in self.result.findings if finding.level == level]

    @property
    def problems(self) -> list[Finding]:
        return self.findings("fail", "differs", "incomplete")

    def to_json(self) -> Json:
        return self.result.to_json() | {
            "hints": [hint._asdict() for hint in self.hints],
            "luck": self.luck.to_json() if self.luck else None,
        }


def build_report(record: Record, copies: Iterable[OwnCopy] = (), match_file: list[FileGame] | None = None) -> Report:
    result = verify(record)
    for own in copies:
        result.compare_with(own)
    if match_file is None:
        return Report(result)
    comparison = compare_match_file(record, match_file)
    result.add_own([comparison.difference] if comparison.difference else [], comparison.to_json())
    return Report(result, comparison)
