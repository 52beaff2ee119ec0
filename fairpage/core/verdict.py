"""Judges a record: runs every check that its data allows."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import groupby

from fairpage.core.findings import Finding, found, verdict_of
from fairpage.core.messages import Json
from fairpage.core.own import compare_own
from fairpage.core.receipt import compare_receipt, read_receipt
from fairpage.core.record import MAX_NUMBER, Dice, OwnCopy, Record
from fairpage.core.rolls import check_rolls


@dataclass
class Computed:
    """What the seeds give. It stays empty while the record has no seeds."""

    commitment: str | None = None
    dice: list[Dice | None] = field(default_factory=list)  # one for each recorded roll, or none at all
    unrecorded: list[tuple[int, Dice]] = field(default_factory=list)  # the rest, up to turnCount
    mines: list[int] = field(default_factory=list)  # in the order drawn
    rounds: dict[int, list[int]] = field(default_factory=dict)  # the mines by nonce, where those were asked for


@dataclass
class Result:
    record: Record
    findings: list[Finding] = field(default_factory=list)
    computed: Computed = field(default_factory=Computed)
    own: Json | None = None
    covered: set[int] = field(default_factory=set)  # the roll numbers that a chain of a copy took part in

    @property
    def verdict(self) -> str:
        return verdict_of(self.findings, self.record.ended)

    @property
    def codes(self) -> set[str]:
        return {finding.code for finding in self.findings}

    @property
    def rolls_covered(self) -> list[list[int]]:
        """The first and last number of each run of computed rolls that a chain of a copy took part in."""
        if self.codes & {"commitment-mismatch", "chain-mismatch"}:  # the seeds are not those that were committed to
            return []
        rolls = zip(self.record.rolls, self.computed.dice, strict=False)
        runs = groupby(rolls, lambda pair: pair[0].n in self.covered and pair[1] is not None)
        numbers = ([roll.n for roll, _ in run] for is_covered, run in runs if is_covered)
        return [[run[0], run[-1]] for run in numbers]

    def compare_with(self, own: OwnCopy, signed_text: Callable[[str], str]) -> None:
        """Adds how the copy differs. `signed_text` gives a receipt's text, or raises InvalidCopy if not the site's."""
        findings, compared = compare_own(self.record, own, "client-seed-unknown" in self.codes)
        about_chains, covered = self.record.rules.compare_copy(self.record, own)
        findings += about_chains
        self.covered |= covered
        if own.receipt:
            receipt = read_receipt(signed_text(own.receipt))
            findings += compare_receipt(self.record, receipt, self.computed.commitment, self.codes)
        self.add_own(findings, {"rollsCompared": compared})

    def add_rounds(self, nonces: range) -> None:
        """Computes the mines of other rounds under the same seeds, if this round's could be computed."""
        if self.computed.mines:
            self.computed.rounds = {n: self.record.rules.mines(replace(self.record, nonce=n)) for n in nonces}

    def add_own(self, findings: list[Finding], summary: Json) -> None:
        known = set(self.findings)
        self.findings += [finding for finding in findings if finding not in known]
        if self.own is None or summary["rollsCompared"] >= self.own["rollsCompared"]:
            self.own = summary

    def to_json(self) -> Json:
        covered = {"rollsCovered": self.rolls_covered} if self.record.rules.has_chains else {}
        return {
            "verdict": self.verdict,
            "findings": [finding.to_json() for finding in self.findings],
            "computed": self._computed_json(),
            "record": self.record.to_json(),
            "own": (self.own or {"rollsCompared": 0}) | covered,
        }

    def _computed_json(self) -> Json:
        computed = self.computed
        if computed.commitment is None:
            return {}
        if self.record.is_mines:
            rounds = [{"nonce": nonce, "minePositions": mines} for nonce, mines in computed.rounds.items()]
            asked = {"rounds": rounds} if rounds else {}
            return {"commitment": computed.commitment, "minePositions": computed.mines, **asked}
        numbered = [*zip((roll.n for roll in self.record.rolls), computed.dice, strict=False), *computed.unrecorded]
        rolls = [{"n": n, "dice": dice and list(dice)} for n, dice in numbered]
        return {"commitment": computed.commitment, "rolls": rolls}


def verify(record: Record) -> Result:
    """Judges a record by itself. `Result.compare_with` adds what a player kept."""
    result = Result(record)
    findings, computed = result.findings, result.computed
    if record.seed_in_use:
        findings.append(found("seed-in-use"))
    if record.commitment is None:
        findings.append(found("no-commitment"))
        if not record.has_seeds:  # such a record makes no claim that could be checked
            return result
    computed.commitment = record.rules.computed_commitment(record)
    if record.commitment and computed.commitment not in (None, record.commitment):
        findings.append(found("commitment-mismatch", recorded=record.commitment, computed=computed.commitment))
    findings += record.rules.check_seeds(record)
    findings += _mines(record, computed) if record.is_mines else _rolls(record, computed)
    if record.ended and not (record.rolls or record.mine_positions):
        findings.append(found("not-recorded.no-mines" if record.is_mines else "not-recorded.no-rolls"))
    elif record.ended and len(record.rolls) < (record.turn_count or 0):
        findings.append(found("not-recorded.some-rolls", count=len(record.rolls), total=record.turn_count))
    return result


def _mines(record: Record, computed: Computed) -> list[Finding]:
    mines, recorded = record.rules.mines(record), sorted(record.mine_positions)
    misplaced = mines and recorded and recorded != sorted(mines)
    if misplaced and record.client_seed_assumed:
        return [found("client-seed-unknown")]
    computed.mines = mines
    return [found("mines-mismatch")] if misplaced else []


def _rolls(record: Record, computed: Computed) -> list[Finding]:
    roll_at = record.rules.roller(record)
    findings, dice = check_rolls(record, roll_at)
    # A few wrong rolls are a failure. Most rolls wrong, with a player's seed gone, are what losing that seed does.
    if record.client_seed_assumed and 2 * sum(finding.code == "roll-mismatch" for finding in findings) > len(dice):
        seedless, _ = check_rolls(record, lambda n: None)
        return [found("client-seed-unknown"), *seedless]
    if record.has_seeds:
        end = min(record.next_n + (record.turn_count or 0) - len(record.rolls), MAX_NUMBER + 1)
        computed.dice = dice
        computed.unrecorded = [(n, fair) for n in range(record.next_n, end) if (fair := roll_at(n))]
    return findings
