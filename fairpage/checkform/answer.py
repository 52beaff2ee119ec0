"""What the check form answers. static/page/check/answer.js does the same in the browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from fairpage.checkform.dice import TypedDice
from fairpage.checkform.fields import FIELDS
from fairpage.checkform.hints import Hint, hints_for
from fairpage.checkform.pasted import MatchLink, find_record
from fairpage.checkform.typed import SeedsForm
from fairpage.core.errors import BadInput, InvalidCopy
from fairpage.core.findings import Finding
from fairpage.core.messages import Message
from fairpage.core.record import WHITE_SPACE, Record
from fairpage.core.verdict import Result, verify
from fairpage.receipts.checking import compare_copies
from fairpage.receipts.evidence_file import SavedFile, read_saved_file
from fairpage.receipts.keys import VerifierKey
from fairpage.words.tables import message

# These speak of a record. For typed input a remark at the field says the same in a player's words.
SHOWN_AT_A_FIELD = (
    "findings.no-commitment",
    "findings.not-recorded.no-rolls",
    "findings.not-recorded.no-mines",
    "findings.games-missing",
    "findings.mines-mismatch",
)


@dataclass
class Answer:
    """Either complaints, by field, or a result."""

    typed: bool
    complaints: Mapping[str, Message] = field(default_factory=dict)
    remarks: list[tuple[str, Message]] = field(default_factory=list)
    result: Result | None = None
    hints: list[Hint] = field(default_factory=list)
    dice: TypedDice | None = None
    some_mines: Message | None = None  # where the typed tiles fit, but are not all of the mines
    link: MatchLink | None = None  # where that was given instead
    saved: SavedFile | None = None  # an evidence file, as far as it counts
    error_code: str | None = None  # where there are complaints

    def to_list(self, problems: list[Finding]) -> list[Finding]:
        if not self.typed:
            return problems
        return [] if self.hints else [found for found in problems if found.wording.key not in SHOWN_AT_A_FIELD]


def answer_record(pasted: str, upload: bytes | None, keys: Sequence[VerifierKey]) -> Answer:
    pasted = pasted.strip(WHITE_SPACE)
    name = "record" if upload is None else "file"
    if bool(pasted) == (upload is not None):
        return _refused(False, name, BadInput(message("check.not-both" if pasted else "check.need.record")))
    try:
        record, within = find_record(given := pasted if upload is None else upload)
        result = verify(record)
        remarks = [message(f"records.within.{within}")] if within else []
        if saved := read_saved_file(given):
            saved, remarks = _as_far_as_signed(saved, keys, remarks)
            compare_copies(result, saved.copies, keys)
    except BadInput as error:
        return _refused(False, name, error)
    return Answer(False, {}, [(name, remark) for remark in remarks], result, hints_for(result), saved=saved)


def _as_far_as_signed(
    saved: SavedFile, keys: Sequence[VerifierKey], unsigned: list[Message]
) -> tuple[SavedFile, list[Message]]:
    """The file as far as it counts, and its remarks. Another site's is `unsigned`, unless it holds kept receipts."""
    if not saved.receipt:
        return saved, unsigned
    try:
        signed = saved.check_signature(keys)
    except InvalidCopy as error:
        if saved.kept or error.cause.key not in ("refusals.receipt-unknown-key", "refusals.receipt-no-key"):
            raise InvalidCopy(error.cause) from None
        return replace(saved, receipt=None), [*unsigned, error.cause]
    return saved, [message("receipts.file.signed", time=signed.time), message("records.within.signed")]


def answer_seeds(given: Mapping[str, str], game_word: str) -> Answer:
    try:
        form = SeedsForm(given, game_word)
    except BadInput as error:
        return _refused(True, error.field if isinstance(error, MatchLink) else "scheme", error)
    answer = Answer(True, remarks=form.remarks, dice=form.dice)
    if form.record:
        _judge(form, form.record, answer)
    if form.complaints:
        complaints = {name: form.complaints[name] for name in FIELDS if name in form.complaints}
        return Answer(True, complaints, dice=form.dice, error_code=BadInput.code)
    return answer


def _refused(typed: bool, name: str, error: BadInput) -> Answer:
    link = error if isinstance(error, MatchLink) else None
    return Answer(typed, {name: error.message}, link=link, error_code=error.code)


def _judge(form: SeedsForm, record: Record, answer: Answer) -> None:
    mines = record.rules.mines(record)
    strays = [tile for tile in record.mine_positions if mines and tile not in mines]
    if not strays and 0 < len(record.mine_positions) < (record.mine_count or 0):
        answer.some_mines = message("check.some-mines", count=len(record.mine_positions), total=record.mine_count)
        answer.remarks.append(("minePositions", answer.some_mines))
        record = replace(record, mine_positions=())
    answer.result = result = verify(record)
    if record.mine_positions and not form.text("mineCount"):
        answer.remarks.append(("mineCount", message("check.assumed-mines", count=record.mine_count)))
    if len(form.rounds) > 1:
        result.add_rounds(form.rounds)
        if form.text("minePositions"):
            answer.remarks.append(("nonce", message("check.first-round-only")))
    answer.hints = hints_for(result, typed=True)
    if answer.hints:
        return
    wrong = sum(finding.code == "roll-mismatch" for finding in result.findings)
    # An empty field is asked for before anything is called a failure that it could explain.
    if strays and not form.text("mineCount"):
        form.complain("mineCount", message("check.need.mineCount"))
    elif not record.commitment and (strays or 2 * wrong > len(record.rolls)):
        form.complain("commitment", message("check.need.commitment"))
    if "commitment-mismatch" in result.codes:
        answer.remarks.append(("serverSeed", message("check.seed-slips", count=len(record.server_seed or ""))))
    elif strays:
        answer.remarks.append(("minePositions", message("check.not-a-mine", tile=strays[0])))
    elif wrong > 1:
        answer.remarks.append(("dice", message("check.typed-slips", word=message("check.game-word"))))
    if not record.commitment:
        answer.remarks.append(("commitment", message("check.without.commitment")))
    if "games-missing" in result.codes and not wrong:
        answer.remarks.append(("dice", message("check.without.games", word=message("check.game-word"))))
    if not (record.rolls or record.mine_positions or answer.some_mines):
        name = "minePositions" if record.is_mines else "dice"
        answer.remarks.append((name, message(f"check.without.{name}")))
