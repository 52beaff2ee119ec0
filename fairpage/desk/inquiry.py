"""What came of a whole message, and what support should do about it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fairpage.audit.publish.reader import LedgerReader
from fairpage.backend.cache import ReportCache
from fairpage.backend.client import Backend
from fairpage.core.errors import FairpageError, TooLarge
from fairpage.core.messages import Json
from fairpage.desk import evidence
from fairpage.desk.cases import Attachment, Case
from fairpage.desk.lookup import Lookup, refuse_too_many
from fairpage.desk.message.complaint import Complaint, Hash, read_complaint
from fairpage.desk.message.links import Link, find_links
from fairpage.desk.message.mentions import MAX_MATCHES, TOKEN, Mention, Rank
from fairpage.desk.ownership import header_fits, players_own
from fairpage.desk.rolls import RollStatus, find_rolls
from fairpage.desk.worksheet import MAX_MESSAGE, Worksheet
from fairpage.links import in_url
from fairpage.luck.matches import match_of_record
from fairpage.luck.queue import LuckQueue
from fairpage.luck.totals import Totals
from fairpage.settings import Settings
from fairpage.words.tables import message

Outcome = Literal["escalate", "hold", "ask", "answer"]
NOWHERE = MAX_MESSAGE, MAX_MESSAGE  # the place of what is not in the message
LATEST = 5  # matches of a history, where nobody says which


@dataclass
class Inquiry:
    complaint: Complaint
    cases: list[Case]  # the player's matches
    suggested: list[Case]  # matches that may be somebody else's
    unknown: list[Case]  # given as a match's id, but there is none
    unanswered: list[Case]  # the backend did not say whether they exist
    cut_short: bool
    history_error: FairpageError | None
    unexplained: list[Hash]
    files: list[Attachment]
    roll: RollStatus
    latest: int = 0  # how many of the cases were taken as the newest of the player's history
    history: str = ""  # the key, if the cases are just the latest matches of that history

    @cached_property
    def unchecked(self) -> list[str]:
        """Each kind of thing that keeps a reply from reassuring."""
        asked = [*self.cases, *self.unknown, *self.unanswered]
        kinds = {
            "hash": self.unexplained,
            "copy": any(case.own_trouble for case in self.cases),
            "file": any(file.trouble for file in self.files),
            "backend": any(case.unloaded for case in asked),
            "ledger": any(case.ledger.unavailable for case in asked),
            "length": self.cut_short,
            "history": self.history_error,
            "owner": any(case.undecided for case in self.suggested),
        }
        return [kind for kind, present in kinds.items() if present]

    @cached_property
    def outcome(self) -> Outcome:
        if any(case.escalate for case in self.cases):
            return "escalate"
        if self.unchecked:
            return "hold"
        return "answer" if self.cases else "ask"

    @property
    def missing(self) -> list[Case]:
        """Those that were given as a match's id, and could not be had."""
        return [case for case in (*self.unknown, *self.unanswered) if case.rank == Rank.NAMED]

    @property
    def with_luck(self) -> list[Case]:
        """The cases whose luck the reply may tell: those whose dice are beyond question."""
        fair = [case for case in self.cases if self.outcome == "answer" and case.verdict == "verified"]
        return [case for case in fair if case.report and case.report.luck]

    @property
    def luck_path(self) -> str:
        if self.history:
            return f"/fair/luck?history={in_url(self.history)}&last={len(self.cases)}"
        return "/fair/luck?" + "&".join(f"match={in_url(case.label)}" for case in self.with_luck)

    def measured_luck(self, queue: LuckQueue) -> Totals | None:
        """The luck from the moves, if it is ready. The first look-up starts the work and does not wait."""
        reports = [case.report for case in self.with_luck if case.report and any(case.report.record.moves)]
        matches = [match_of_record(report.record, report.verdict) for report in reports]
        return queue.totals_if_ready(matches) if matches else None

    def to_json(self) -> Json:
        return {
            "outcome": self.outcome,
            "cases": [
                {"matchId": case.label, "verdict": case.verdict, "rolls": [roll.n for roll in case.rolls]}
                for case in self.cases
            ],
            "suggested": [{"matchId": case.label, "verdict": case.verdict} for case in self.suggested],
            "unknown": [case.label for case in self.unknown],
            "unanswered": [case.label for case in self.unanswered],
            "unexplained": list(dict.fromkeys(found.digits for found in self.unexplained)),
            "unchecked": self.unchecked,
        }


def inquire(
    sheet: Worksheet, backend: Backend, cache: ReportCache, ledger: LedgerReader, settings: Settings
) -> Inquiry:
    if len(sheet.message) > MAX_MESSAGE:
        raise TooLarge(message("desk.message-too-long", limit=MAX_MESSAGE))
    complaint, keys = read_complaint(sheet.message, settings.match_id_pattern), settings.signer.keys
    files = [sheet.file] if sheet.file else []
    # A pasted file is text already, whatever its CA[] says.
    files += [evidence.attach(None, pasted.text.encode("utf-8-sig", "replace")) for pasted in complaint.files]
    added_links, added = _added(sheet)
    headed = {match.match_id: match for file in files for match in file.matches if match.match_id}
    mentions = [*complaint.mentions, *added, *(Mention(*NOWHERE, label, Rank.ASIDE) for label in headed)]
    key = sheet.history or complaint.history
    history, history_error = _history(backend, key)
    named = any(one.rank == Rank.NAMED or one.text in history for one in complaint.mentions)
    latest = history[: sheet.last or (0 if named else LATEST)]
    mentions += [Mention(*NOWHERE, label, Rank.NAMED) for label in latest]

    lookup = Lookup(cache, ledger, sheet.chosen("strike"))
    asked = lookup.resolve(mentions)
    _assign_links([*complaint.links, *added_links], asked)
    evidence.prefer_signed(asked, sheet.signed_file, keys)
    for case in asked:
        case.receipted = case.unknown and evidence.has_receipt(case, keys)
        if case.label in headed and header_fits(headed[case.label], case):
            case.mentions.append(Mention(*NOWHERE, case.label, Rank.NAMED))
    own = players_own(asked, history)
    cases = [case for case in own if case.exists]
    refuse_too_many(len(cases))
    suggested = [case for case in asked if case.exists and case not in own]
    unknown = [case for case in own if case.unknown and case.rank == Rank.NAMED]
    unanswered = [case for case in asked if case.unloaded and not case.exists and (case in own or case.undecided)]

    files = evidence.place_files(files, cases + unanswered)
    for case in own:
        evidence.compare(case, complaint.hashes, files, keys)
    ignored = sheet.chosen("ignore")
    hashes = [found for found in evidence.unexplained(complaint.hashes, own) if found.digits not in ignored]
    roll = find_rolls(cases, complaint.prose, sheet)
    inquiry = Inquiry(
        complaint, cases, suggested, unknown, unanswered, lookup.cut_short, history_error, hashes, files, roll
    )
    inquiry.latest = sum(case.label in latest for case in cases)
    if latest and {case.label for case in cases} == {*latest}:
        inquiry.history = key
    for case in cases:
        case.held = bool(inquiry.unchecked) and not case.escalate
    return inquiry


def _added(sheet: Worksheet) -> tuple[list[Link], list[Mention]]:
    links: list[Link] = []
    ids: list[str] = []
    for text in (*sheet.chosen("add"), *sheet.chosen("receipt")):
        found = [link._replace(start=NOWHERE[0]) for link in find_links(text)]
        links += found
        ids += [link.match_id for link in found] or filter(None, map(str.strip, re.split("[,;]", text)))
    return links, [Mention(*NOWHERE, one, Rank.NAMED, tuple(TOKEN.findall(one)[:MAX_MATCHES])) for one in ids]


def _history(backend: Backend, key: str) -> tuple[list[str], FairpageError | None]:
    try:
        return list(backend.history(key)) if key else [], None
    except FairpageError as error:
        return [], error


def _assign_links(links: list[Link], cases: list[Case]) -> None:
    """Gives each case its links. One that names several goes to the first."""
    by_mention = {(one.start, one.text): case for case in reversed(cases) for one in case.mentions}
    for link in links:
        if case := by_mention.get((link.start, link.match_id)):
            case.links.append(link)
