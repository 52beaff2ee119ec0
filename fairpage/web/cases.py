"""Looks up the matches that a player's message is about, for the dispute desk."""

import time
from dataclasses import dataclass, field

from fairpage.backend.batch import few_at_a_time
from fairpage.disputes.complaint import RollQuery, find_matches, read_roll_query
from fairpage.disputes.matchfile import FileGame
from fairpage.errors import BackendTimeout, BadMatchId, InvalidRecord, TooLarge, Trouble
from fairpage.links import MatchRef, match_path, read_reference
from fairpage.record import Roll
from fairpage.report import Report, build_report
from fairpage.web.site import LedgerNote, Site

MAX_MATCHES = 50
MAX_MESSAGE = 100_000
LONGEST_LOOK_UP = 25.0  # seconds, after which no further match is started


@dataclass
class Case:
    label: str
    fragment: str = ""
    report: Report | None = None
    trouble: Trouble | None = None
    link_compared: bool = False
    own_trouble: Trouble | None = None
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

    def path(self, roll: int | None = None) -> str:
        return match_path(self.label, roll, self.fragment)


def open_cases(site: Site, message: str, roll_words: str, match_file: list[FileGame] | None) -> list[Case]:
    matches = _matches_in(message)
    if match_file and len({match.match_id for match in matches if isinstance(match, MatchRef)}) > 1:
        raise InvalidRecord("A match file belongs to one match. Leave only that match's id or link in the message.")
    give_up = time.monotonic() + LONGEST_LOOK_UP

    def look_up(match: MatchRef | Case) -> Case:
        nonlocal give_up
        if isinstance(match, Case):
            return match
        case = Case(match.match_id, match.own_fragment, ledger=site.ledger_note(match.match_id))
        try:
            if time.monotonic() > give_up:
                raise BackendTimeout("The game's server is too slow, so this match was not asked for.")
            _judge(case, match, site.shield.report(match.match_id)[0], match_file)
        except Trouble as trouble:
            case.trouble = trouble
            if isinstance(trouble, BackendTimeout):  # one slow match may pass, but not a whole list of them
                give_up -= LONGEST_LOOK_UP / 4
        if case.report:
            record = case.report.record
            case.query = read_roll_query(roll_words or message[:5000], record, in_message=not roll_words)
            case.rolls = list(filter(case.query.fits, record.rolls)) if case.query else []
        return case

    return [case for _, case in few_at_a_time(look_up, matches) if isinstance(case, Case)]


def _matches_in(message: str) -> list[MatchRef | Case]:
    """Each match once, or a finished case for what is no id. A link with an own copy stands for the bare id too."""
    if len(message) > MAX_MESSAGE:
        raise TooLarge(f"The message is longer than {MAX_MESSAGE:,} characters.")
    found: dict[tuple[str, str], MatchRef | Case] = {}
    for text in find_matches(message):
        try:
            match = read_reference(text)
            found[match.match_id, match.own_fragment] = match
        except BadMatchId as trouble:
            found[text, ""] = Case(text[:80], trouble=trouble)
    with_copy = {match_id for match_id, fragment in found if fragment}
    matches = [match for (match_id, fragment), match in found.items() if fragment or match_id not in with_copy]
    if not matches:
        raise InvalidRecord(
            "No match id or link was found in that. If the message has an id, put it on a line by itself."
        )
    if len(matches) > MAX_MATCHES:
        raise TooLarge(f"That names {len(matches):,} matches, and the desk takes {MAX_MATCHES} at a time.")
    return matches


def _judge(case: Case, match: MatchRef, shared: Report, match_file: list[FileGame] | None) -> None:
    try:
        copies = match.own_copies()
    except InvalidRecord as trouble:
        copies, case.own_trouble, case.fragment = [], trouble, ""
    case.link_compared = bool(copies)
    case.report = build_report(shared.record, copies, match_file) if copies or match_file else shared
