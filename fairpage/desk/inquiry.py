"""What came of a whole message, and what support should do about it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fairpage.audit.publish.reader import LedgerReader
from fairpage.backend.shield import Shield
from fairpage.core.errors import TooLarge
from fairpage.core.messages import Json
from fairpage.desk import evidence
from fairpage.desk.cases import Attachment, Case, Span
from fairpage.desk.lookup import Lookup, shape_of
from fairpage.desk.message.candidates import MOST_PIECES, TOKEN, Candidate, Rank
from fairpage.desk.message.complaint import Complaint, Hash, hashes_of, read_complaint
from fairpage.desk.message.links import Link, find_links
from fairpage.desk.rolls import Fate, find_rolls
from fairpage.desk.worksheet import MAX_MESSAGE, Worksheet
from fairpage.luck.matches import match_of_record
from fairpage.luck.queue import LuckQueue
from fairpage.luck.totals import Totals
from fairpage.settings import Settings
from fairpage.words.tables import message

Outcome = Literal["escalate", "hold", "ask", "answer"]
NOWHERE = Span(MAX_MESSAGE, MAX_MESSAGE)  # for what the agent added


@dataclass
class Inquiry:
    complaint: Complaint
    cases: list[Case]  # the matches that exist
    unknown: list[Case]
    unanswered: list[Case]  # the backend did not say whether they exist
    not_asked: list[Candidate]
    unexplained: list[Hash]
    files: list[Attachment]
    roll: Fate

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
            "length": any(found.rank <= Rank.LIKELY for found in self.not_asked),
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
        """Those that could not be had, of what the player clearly meant as a match. A ticket's number is not."""
        linked = {link[:2] for link in self.complaint.links}
        first: dict[tuple[int, bool], Span] = {}
        for case in self.cases:
            if not (case.label.isdigit() and min(case.spans) in linked):  # beside a link, a number is anything
                first.setdefault(shape_of(case.label), min(case.spans))

        def listed_on(case: Case) -> bool:
            return case.rank == Rank.LIKELY and first.get(shape_of(case.label), NOWHERE) < max(case.spans)

        return [case for case in (*self.unknown, *self.unanswered) if case.rank == Rank.SURE or listed_on(case)]

    @property
    def with_luck(self) -> list[Case]:
        """The cases whose luck the reply may tell: those whose dice are beyond question."""
        fair = [case for case in self.cases if self.outcome == "answer" and case.verdict == "verified"]
        return [case for case in fair if case.report and case.report.luck]

    def measured_luck(self, queue: LuckQueue) -> Totals | None:
        """The luck from the moves, if it is ready. The first look-up starts the work and does not wait."""
        reports = [case.report for case in self.with_luck if case.report and any(case.report.record.moves)]
        return (
            queue.totals_if_ready([match_of_record(report.record, report.verdict) for report in reports])
            if reports
            else None
        )

    def to_json(self) -> Json:
        return {
            "outcome": self.outcome,
            "cases": [
                {"matchId": case.label, "verdict": case.verdict, "rolls": [roll.n for roll in case.rolls]}
                for case in self.cases
            ],
            "unknown": [case.label for case in self.unknown],
            "unanswered": [case.label for case in self.unanswered],
            "unexplained": list(dict.fromkeys(found.digits for found in self.unexplained)),
            "unchecked": self.unchecked,
        }


def inquire(sheet: Worksheet, shield: Shield, ledger: LedgerReader, settings: Settings) -> Inquiry:
    if len(sheet.message) > MAX_MESSAGE:
        raise TooLarge(message("desk.message-too-long", limit=MAX_MESSAGE))
    complaint = read_complaint(sheet.message, settings.match_id_pattern)
    added_links, added = _added(sheet)
    lookup = Lookup(shield, ledger, sheet.chosen("strike"))
    resolved = lookup.resolve([*complaint.candidates, *added])
    evidence.prefer_signed(lookup.cases, sheet.signed_file, settings.signer.keys)
    asked = sorted((case for case in lookup.cases.values() if case.spans), key=lambda case: min(case.spans))
    cases = [case for case in asked if case.exists]
    unanswered = [case for case in asked if case.unloaded and not case.exists]

    files = evidence.place_files(_files(sheet, complaint), cases + unanswered)
    links, keys = _links_by_case([*complaint.links, *added_links], resolved), settings.signer.keys
    for case in asked:
        case.hosts = {link.host for link in links.get(case, []) if link.host}
        fragments = [link.fragment for link in links.get(case, [])]
        evidence.compare(case, fragments, complaint.hashes, files, keys)
    ignored = sheet.chosen("ignore")
    orphans = {link.fragment: link for case in asked if case.unknown for link in links.get(case, [])}
    given = complaint.hashes + [found for copy, link in orphans.items() for found in hashes_of(link, copy)]
    hashes = [found for found in evidence.unexplained(given, cases) if found.digits not in ignored]

    linked = {(case.label, link.roll) for case in cases for link in links.get(case, []) if link.roll is not None}
    roll = find_rolls(cases, complaint.recollection, sheet.roll_words, linked, sheet.chosen_rolls)
    unknown = [case for case in asked if case.unknown and case.rank <= Rank.ODD]
    inquiry = Inquiry(complaint, cases, unknown, unanswered, lookup.not_asked, hashes, files, roll)
    for case in cases:
        case.held = bool(inquiry.unchecked) and not case.escalate
    return inquiry


def _added(sheet: Worksheet) -> tuple[list[Link], list[Candidate]]:
    links: list[Link] = []
    ids: list[str] = []
    for text in (*sheet.chosen("add"), *sheet.chosen("receipt")):
        found = [link._replace(start=NOWHERE.start, end=NOWHERE.end) for link in find_links(text)]
        links += found
        ids += [link.match_id for link in found] or filter(None, map(str.strip, re.split("[,;]", text)))
    return links, [Candidate(*NOWHERE, one, Rank.SURE, tuple(TOKEN.findall(one)[:MOST_PIECES])) for one in ids]


def _files(sheet: Worksheet, complaint: Complaint) -> list[Attachment]:
    files = [sheet.file] if sheet.file else []
    for pasted in complaint.files:
        files.append(evidence.attach(None, pasted.text.encode("utf-8-sig", "replace")))  # whatever its CA[] says
        files[-1].spans = [Span(*span) for span in pasted.spans]
    return files


def _links_by_case(links: list[Link], resolved: dict[Candidate, Case]) -> dict[Case, list[Link]]:
    cases = {(found.start, found.text): case for found, case in resolved.items()}
    by_case: dict[Case, list[Link]] = {}
    for link in links:
        if case := cases.get((link.start, link.match_id)):
            by_case.setdefault(case, []).append(link)
    return by_case
