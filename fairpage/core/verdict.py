"""Judges a record: runs every check that its data allows."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fairpage.core.findings import Finding, found, verdict_of
from fairpage.core.messages import Json
from fairpage.core.own import compare_own
from fairpage.core.reader import parse_own, parse_record
from fairpage.core.record import MAX_NUMBER, OwnCopy, Record
from fairpage.core.rolls import check_rolls
from fairpage.core.schemes import COMMIT, DICE_SCHEMES, Dice, Roller, mines_shake256


@dataclass
class Computed:
    """What the seeds give. It stays empty while the server seed is unknown."""

    commitment: str | None = None
    dice: list[Dice] = field(default_factory=list)  # one for each recorded roll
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

    def compare_with(self, own: OwnCopy) -> None:
        findings, compared = compare_own(self.record, own)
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
        numbered = [*zip((roll.n for roll in self.record.rolls), computed.dice, strict=True), *computed.unrecorded]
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
    findings += _seed_findings(record, computed)

    if record.is_mines:
        computed.mines = None if key is None else mines_for(record, key)
        recorded = sorted(record.mine_positions)
        if computed.mines and recorded and recorded != sorted(computed.mines.positions):
            findings.append(found("mines-mismatch"))
    else:
        roll_at = None if key is None else roller_for(record, key)
        roll_findings, computed.dice = check_rolls(record, roll_at)
        findings += roll_findings
        if roll_at:
            end = min(record.next_n + (record.turn_count or 0) - len(record.rolls), MAX_NUMBER + 1)
            computed.unrecorded = [(n, roll_at(n)) for n in range(record.next_n, end)]

    if record.ended and not (record.rolls or record.mine_positions):
        findings.append(found("not-recorded.no-mines" if record.is_mines else "not-recorded.no-rolls"))
    elif record.ended and len(record.rolls) < (record.turn_count or 0):
        findings.append(found("not-recorded.some-rolls", count=len(record.rolls), total=record.turn_count))


def _seed_findings(record: Record, computed: Computed) -> Iterator[Finding]:
    if record.commitment and computed.commitment and record.commitment != computed.commitment:
        yield found("commitment-mismatch", recorded=record.commitment, computed=computed.commitment)
    if record.player_seeds and record.client_seed != ":".join(record.player_seeds):
        yield found("client-seed-mismatch")
    if record.ended and record.server_seed is None:
        yield found("seed-withheld")
    if record.server_seed is not None and not record.client_seed:
        yield found("no-client-seed")
