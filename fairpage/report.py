"""What pages, JSON and the terminal present: a verdict, what it rests on, and the luck and hints beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from fairpage.checkform.hints import Hint, hints_for
from fairpage.core.findings import Finding
from fairpage.core.messages import Json, Message
from fairpage.core.record import OwnCopy, Record
from fairpage.core.rolls import starter_of
from fairpage.core.verdict import Result, verify
from fairpage.luck.doubles import Luck, luck_of
from fairpage.matchfiles.comparison import Comparison, compare_match_file
from fairpage.matchfiles.games import FileGame
from fairpage.receipts.checking import compare_copies
from fairpage.receipts.keys import VerifierKey
from fairpage.words.tables import message


class Check(NamedTuple):
    code: str
    outcome: str  # "yes", "no", or why it could not be made

    @property
    def state(self) -> Literal["yes", "no", "open"]:
        return "yes" if self.outcome == "yes" else "no" if self.outcome == "no" else "open"

    @property
    def message(self) -> Message:
        return message(f"checks.{self.code}.{self.outcome}")

    def to_json(self) -> Json:
        return {"code": self.code, "state": self.state, "message": str(self.message)}


@dataclass
class Report:
    result: Result
    file_comparison: Comparison | None = None
    copies: Sequence[OwnCopy] = ()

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
    def kind(self) -> str:
        """The verdict, or the variant of it that has a headline and a reason of its own."""
        if self.verdict == "pending" and self.record.seed_in_use:
            return "seed-in-use"
        if self.verdict == "pending" and not self.record.rules.reveals:
            return "incomplete" if self.problems else "so-far" if self.record.rolls else "unrolled"
        return "verified-mines" if self.verdict == "verified" and self.record.is_mines else self.verdict

    @property
    def settled(self) -> bool:
        """Whether an honest backend has no more to add."""
        return not self.record.seed_is_secret and self.codes.isdisjoint({"seed-withheld", "chain-missing"})

    @property
    def checks(self) -> list[Check]:
        """What was checked and what was not. Whatever shows a report shows this list."""
        revealed = self.record.has_seeds
        # Without the seed a check can fail, but none can pass.
        checks = [check for check in self._record_checks() if revealed or check.outcome == "no"]
        if not revealed:
            checks.insert(0, Check("seed", self._why_no_seed()))
        if not self.record.has_seats and any(not roll.seat and roll.kind != "tie" for roll in self.record.rolls):
            checks.append(Check("seats", "absent"))
        if "receipt-contradicted" in self.codes:  # first, or a row of ticks would stand before it
            checks.insert(0, Check("receipt", "no"))
        elif any(copy.receipt for copy in self.copies):
            checks.append(Check("receipt", "yes"))
        compared = any(copy.commitment for copy in self.copies)
        return [*checks, self._check("commitment-first", "own-commitment", None if compared else "absent")]

    def _why_no_seed(self) -> str:
        record = self.record
        if record.rules.has_chains:
            return "missing" if record.rolls else "no-rolls"
        return "in-use" if record.seed_in_use else "withheld" if record.ended else "secret"

    def _record_checks(self) -> Iterator[Check]:
        record = self.record
        yield self._check("commitment", "commitment-mismatch", None if record.commitment else "absent")
        if "client-seed-unknown" in self.codes or not all(self.result.computed.dice):
            yield Check(record.rules.seed_check or "client-seed", "unknown")
            yield from (check for check in self._outcome_checks() if check.outcome == "no")
        else:
            yield from self._outcome_checks()

    def _outcome_checks(self) -> Iterator[Check]:
        record = self.record
        if code := record.rules.seed_check:
            yield self._check(code, f"{code}-mismatch", self._seeds_unchecked())
        if record.is_mines:
            yield self._check("mines", "mines-mismatch", None if record.mine_positions else "absent")
        elif not record.rolls:
            yield Check("rolls", "absent")
        else:
            yield self._check("rolls", "roll-mismatch")
            numbers = self._check("numbers", "roll-sequence", "no-games" if "games-missing" in self.codes else None)
            yield Check("void-numbers", "yes") if numbers.outcome == "yes" and "roll-voided" in self.codes else numbers
            if record.rules.has_openings:
                yield self._check("openings", "opening-rule", self._openings_unchecked())

    def _check(self, code: str, failure: str, hindrance: str | None = None) -> Check:
        return Check(code, "no" if failure in self.codes else hindrance or "yes")

    def _seeds_unchecked(self) -> str | None:
        if not self.record.rules.reveals:
            return None if self.record.rules.signed_chains(self.record) else "absent"
        if not self.record.player_seeds:
            return "absent"
        return None if self.record.client_seed == ":".join(self.record.player_seeds) else "partly"

    def _openings_unchecked(self) -> str | None:
        rolls, wrong = self.record.rolls, {found.n for found in self.result.findings if found.code == "roll-mismatch"}
        openings = [index for index, roll in enumerate(rolls) if roll.kind == "opening"]
        if not all(starter_of(rolls, index) for index in openings):
            return "no-starter"
        if self.record.games_assumed:
            return "no-games"
        return "wrong-dice" if any(rolls[index].n in wrong for index in openings) else None

    @cached_property
    def voids(self) -> list[tuple[int, int]]:
        """The number of each void roll, with the seat whose device changed."""
        voided = (found.params for found in self.result.findings if found.code == "roll-voided")
        return [(params["n"], params["seat"]) for params in voided]

    @property
    def claim(self) -> list[Message]:
        """What the copies prove where each roll has seeds of its own. static/page/shared/claim.js is its twin."""
        covered = self.result.rolls_covered
        if self.verdict in ("failed", "differs"):
            return [message("chain.claims.none")]
        if not covered:
            return [message("chain.claims.none"), message("chain.claims.use-link")]
        whole = all(roll.n in self.result.covered for roll in self.record.rolls)
        dropped = [found.wording for found in self.result.findings if found.code == "own-void"]
        rolls = ", ".join(str(first) if first == last else f"{first}\N{EN DASH}{last}" for first, last in covered)
        return [
            message("chain.claims.all") if whole and not self.problems else message("chain.claims.some", rolls=rolls),
            message("chain.claims.if-yours"),
            *(dropped[:1] or ([message("chain.claims.but-void")] if self.voids else [])),
        ]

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
            "checks": [check.to_json() for check in self.checks],
            "hints": [hint.to_json() for hint in self.hints],
            "luck": self.luck.to_json() if self.luck else None,
        }


def build_report(
    record: Record,
    copies: Sequence[OwnCopy] = (),
    match_file: list[FileGame] | None = None,
    keys: Sequence[VerifierKey] = (),
) -> Report:
    """Judges a record against all that a player kept. Raises InvalidCopy for a receipt that none of `keys` signed."""
    result = compare_copies(verify(record), copies, keys)
    comparison = None if match_file is None else compare_match_file(record, match_file)
    if comparison:
        result.add_own([comparison.difference] if comparison.difference else [], comparison.to_json())
    return Report(result, comparison, copies)
