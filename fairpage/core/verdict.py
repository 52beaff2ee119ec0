"""Judges a record: runs every check that its data allows."""

from collections.abc import Callable
from dataclasses import dataclass, field

from fairpage.core.findings import Finding, found, verdict_of
from fairpage.core.messages import Json
from fairpage.core.own import compare_own
from fairpage.core.reader import parse_own, parse_record
from fairpage.core.receipt import compare_receipt, read_receipt, refuse_receipt
from fairpage.core.record import MAX_NUMBER, OwnCopy, Record
from fairpage.core.rolls import check_rolls
from fairpage.core.schemes import COMMIT, DICE_SCHEMES, Dice, Roller, mines_shake256
from fairpage.core.seeds import check_client_seed


@dataclass
class Computed:
    """What the seeds give. It stays empty while the server seed is unknown."""

    commitment: str | None = None
    dice: list[Dice] = field(default_factory=list)  # one for each recorded roll, unless the client seed is unknown
    unrecorded: list[tuple[int, Dice]] = field(default_factory=list)  # the rest, up to turnCount
    mines: mines_shake256.MinesWorking | None = None


@dataclass
class Result:
    record: Record
    findings: list[Finding] = field(default_factory=list)
    computed: Computed = field(default_factory=Computed)
    own: Json | None = None

    @property
    def verdict(self) -> str:
        return verdict_of(self.findings, self.record.ended)

    @property
    def codes(self) -> set[str]:
        return {finding.code for finding in self.findings}

    def compare_with(self, own: OwnCopy, signed_text: Callable[[str], str] | None = None) -> None:
        """`signed_text` gives a receipt's text if one of the site's keys signed it, and raises InvalidCopy if not."""
        findings, compared = compare_own(self.record, own, "client-seed-unknown" in self.codes)
        if own.receipt:
            if signed_text is None:
                raise refuse_receipt("receipt-no-key")
            receipt = read_receipt(signed_text(own.receipt))
            findings += compare_receipt(self.record, receipt, self.computed.commitment, self.codes)
        self.add_own(findings, {"rollsCompared": compared})

    def add_own(self, findings: list[Finding], summary: Json) -> None:
        self.findings += [finding for finding in findings if finding not in self.findings]
        if self.own is None or summary["rollsCompared"] >= self.own["rollsCompared"]:
            self.own = summary

    def to_json(self) -> Json:
        return {
            "verdict": self.verdict,
            "findings": [finding.to_json() for finding in self.findings],
            "computed": self._computed_json(),
            "record": self.record.to_json(),
            "own": self.own or {"rollsCompared": 0},
        }

    def _computed_json(self) -> Json:
        computed = self.computed
        if computed.commitment is None:
            return {}
        if self.record.is_mines:
            positions = computed.mines.positions if computed.mines else []
            return {"commitment": computed.commitment, "minePositions": positions}
        numbered = [*zip((roll.n for roll in self.record.rolls), computed.dice, strict=False), *computed.unrecorded]
        return {"commitment": computed.commitment, "rolls": [{"n": n, "dice": list(dice)} for n, dice in numbered]}


def verify(record: object, own: object = None) -> Result:
    """Judge a record (anything that `parse_record` takes), and compare it with the player's own copy if given."""
    result = Result(parse_record(record))
    _judge(result.record, result)
    if own is not None:
        result.compare_with(parse_own(own))
    return result


def roller_for(record: Record, key: bytes) -> Roller:
    return DICE_SCHEMES[record.scheme].roller(key, record.match_id or "", record.client_seed or "")


def mines_for(record: Record, key: bytes) -> mines_shake256.MinesWorking | None:
    if record.mine_count is None or record.nonce is None:
        return None
    return mines_shake256.working(key, record.client_seed or "", record.nonce, record.mine_count, record.tiles)


def _judge(record: Record, result: Result) -> None:
    key, findings, computed = record.key, result.findings, result.computed
    if record.commitment is None:
        findings.append(found("no-commitment"))
        if key is None:
            return
    if key is not None:
        computed.commitment = COMMIT[record.scheme](key)
        if record.commitment and record.commitment != computed.commitment:
            findings.append(found("commitment-mismatch", recorded=record.commitment, computed=computed.commitment))
    findings += check_client_seed(record)
    if record.ended and key is None:
        findings.append(found("seed-withheld"))
    findings += _mines(record, computed) if record.is_mines else _rolls(record, computed)
    if record.ended and not (record.rolls or record.mine_positions):
        findings.append(found("not-recorded.no-mines" if record.is_mines else "not-recorded.no-rolls"))
    elif record.ended and len(record.rolls) < (record.turn_count or 0):
        findings.append(found("not-recorded.some-rolls", count=len(record.rolls), total=record.turn_count))


def _mines(record: Record, computed: Computed) -> list[Finding]:
    mines, recorded = None if record.key is None else mines_for(record, record.key), sorted(record.mine_positions)
    misplaced = mines and recorded and recorded != sorted(mines.positions)
    if misplaced and record.client_seed_assumed:
        return [found("client-seed-unknown")]
    computed.mines = mines
    return [found("mines-mismatch")] if misplaced else []


def _rolls(record: Record, computed: Computed) -> list[Finding]:
    roll_at = None if record.key is None else roller_for(record, record.key)
    findings, dice = check_rolls(record, roll_at)
    # A few wrong rolls are a failure. Most rolls wrong, with a player's seed gone, are what losing that seed does.
    if record.client_seed_assumed and 2 * sum(finding.code == "roll-mismatch" for finding in findings) > len(dice):
        return [found("client-seed-unknown")]
    if roll_at:
        end = min(record.next_n + (record.turn_count or 0) - len(record.rolls), MAX_NUMBER + 1)
        computed.dice, computed.unrecorded = dice, [(n, roll_at(n)) for n in range(record.next_n, end)]
    return findings
