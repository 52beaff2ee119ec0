"""Looks up the matches that a player's message is about, for the dispute desk."""

import time
from dataclasses import dataclass, field

from fairpage.audit.reader import LedgerNote, LedgerReader
from fairpage.backend.batch import few_at_a_time
from fairpage.backend.errors import BackendTimeout, MatchNotFound
from fairpage.backend.shield import Shield
from fairpage.core.errors import BadInput, InvalidCopy, TooLarge, Trouble
from fairpage.core.record import OwnCopy, Record, Roll
from fairpage.inputs.complaint import Mention, find_hashes, find_matches
from fairpage.inputs.matchfile import FileGame
from fairpage.inputs.rollquery import RollQuery, read_roll_query, roll_in_message
from fairpage.links import BadMatchId, MatchRef, match_path, read_reference
from fairpage.report import Report, build_report
from fairpage.words import tables

MAX_MATCHES = 50
MAX_MESSAGE = 100_000
LONGEST_LOOK_UP = 25.0  # seconds, after which no further match is started


class UnusableMessage(BadInput):
    """It names no match, or several where only one can be meant."""


@dataclass
class Case:
    label: str
    mention: Mention
    fragment: str = ""
    report: Report | None = None
    trouble: Trouble | None = None
    copies: list[OwnCopy] = field(default_factory=list)
    own_trouble: Trouble | None = None
    stray_hashes: list[str] = field(default_factory=list)  # in the message, and in no way explained by the record
    ledger: LedgerNote = field(default_factory=LedgerNote)
    query: RollQuery | None = None
    rolls: list[Roll] = field(default_factory=list)  # those that fit the query

    @property
    def verdict(self) -> str:
        return self.report.verdict if self.report else "error"

    @property
    def escalate(self) -> bool:
        withheld = self.report is not None and "seed-withheld" in self.report.codes
        return self.verdict in ("failed", "differs") or withheld or self.ledger.problem is not None

    @property
    def link_compared(self) -> bool:
        return bool(self.copies)

    @property
    def commitment_compared(self) -> bool:
        return any(copy.commitment for copy in self.copies)

    def path(self, roll: int | None = None) -> str:
        return match_path(self.label, roll, self.fragment)


def open_cases(
    shield: Shield, ledger: LedgerReader, message: str, roll_words: str, match_file: list[FileGame] | None
) -> tuple[list[Case], list[str]]:
    """The cases, and the words that might have been ids and were passed over."""
    mentioned = _cases_in(message)
    _load(shield, ledger, sorted(mentioned, key=lambda case: not case.mention.sure)[:MAX_MATCHES])
    cases = [case for case in mentioned if case.mention.sure or _may_exist(case)]
    if not cases:
        raise UnusableMessage(tables.message("desk.no-match"))
    one_match = len({case.label for case in cases}) == 1
    if match_file and not one_match:
        raise UnusableMessage(tables.message("desk.file-needs-one-match"))
    hashes = find_hashes(message)
    for case in cases:
        if case.report:
            record = case.report.record
            _take_commitment(case, record, hashes, one_match)
            _compare(case, record, match_file)
            _find_rolls(case, record, message, roll_words)
    shown = {case.label for case in cases}
    return cases, [case.label for case in mentioned if case.label not in shown and case.label.lower() not in hashes]


def _cases_in(message: str) -> list[Case]:
    """Each match once. A link with an own copy stands for the bare id too."""
    if len(message) > MAX_MESSAGE:
        raise TooLarge(tables.message("desk.message-too-long", limit=MAX_MESSAGE))
    found: dict[tuple[str, str], Case] = {}
    for mention in find_matches(message):
        try:
            match = read_reference(mention.text)
            fragment = match.own_fragment
            case = found.setdefault((match.match_id, fragment), Case(match.match_id, mention, fragment))
            case.mention = max(case.mention, mention, key=_tells_more)
        except BadMatchId as trouble:
            found[mention.text, ""] = Case(mention.text[:80], mention, trouble=trouble)
    with_copy = {match_id for match_id, fragment in found if fragment}
    cases = [case for (match_id, fragment), case in found.items() if fragment or match_id not in with_copy]
    if (count := sum(case.mention.sure for case in cases)) > MAX_MATCHES:
        raise TooLarge(tables.message("desk.too-many-matches", count=count, limit=MAX_MATCHES))
    return cases


def _tells_more(mention: Mention) -> tuple[bool, int]:
    return mention.sure, len(mention.text)


def _load(shield: Shield, ledger: LedgerReader, cases: list[Case]) -> None:
    give_up = time.monotonic() + LONGEST_LOOK_UP

    def load(case: Case) -> None:
        nonlocal give_up
        case.ledger = ledger.note(case.label)
        if time.monotonic() > give_up:
            raise BackendTimeout(tables.message("desk.not-asked"))
        try:
            case.report = shield.report(case.label)[0]
        except BackendTimeout:  # one slow match may pass, but not a whole list of them
            give_up -= LONGEST_LOOK_UP / 4
            raise

    for case, trouble in few_at_a_time(load, [case for case in cases if not case.trouble]):
        case.trouble = trouble


def _may_exist(case: Case) -> bool:
    unreachable = case.trouble and not isinstance(case.trouble, MatchNotFound | BadMatchId)
    return bool(case.report or case.ledger.problem or unreachable)


def _take_commitment(case: Case, record: Record, hashes: dict[str, bool], one_match: bool) -> None:
    """A commitment written into the message is the copy that the player would type on the match page."""
    known = " ".join(filter(None, (record.commitment, record.server_seed, record.client_seed, record.match_id))).lower()
    strays = [value for value in hashes if value not in known] if one_match else []
    typed = next((value for value in strays if hashes[value]), record.commitment)
    if typed in hashes and "typedCommitment=" not in case.fragment:
        case.fragment = f"{case.fragment}&typedCommitment={typed}".lstrip("&")
    case.stray_hashes = [value for value in strays if value not in case.fragment.lower()]


def _compare(case: Case, record: Record, match_file: list[FileGame] | None) -> None:
    try:
        case.copies = MatchRef(case.label, fragment=case.fragment).own_copies()
    except InvalidCopy as trouble:
        case.own_trouble, case.fragment = trouble, ""
    if case.copies or match_file:
        case.report = build_report(record, case.copies, match_file)


def _find_rolls(case: Case, record: Record, message: str, roll_words: str) -> None:
    if roll_words:
        case.query = read_roll_query(roll_words, record)
    else:
        case.query = roll_in_message(message[:5000], case.mention.text, record)
    case.rolls = list(filter(case.query.fits, record.rolls)) if case.query else []
