"""Asks the backend which of a message's mentions are matches."""

import time
from collections.abc import Collection, Iterable

from fairpage.audit.publish.reader import LedgerReader
from fairpage.backend.batch import few_at_a_time
from fairpage.backend.cache import ReportCache
from fairpage.backend.errors import BackendTimeout
from fairpage.core.errors import TooLarge
from fairpage.desk.cases import Case
from fairpage.desk.message.mentions import MAX_MATCHES, Mention, Rank
from fairpage.links import check_match_id
from fairpage.words.tables import message

MOST_ASKED = 150
MOST_ROLLS = 60_000  # in all, for about a second's work
LONGEST_LOOK_UP = 25.0  # seconds, after which no further match is started


class Lookup:
    def __init__(self, cache: ReportCache, ledger: LedgerReader, struck: Collection[str]) -> None:
        self._cache, self._ledger, self._struck = cache, ledger, struck
        self._give_up = time.monotonic() + LONGEST_LOOK_UP
        self._rolls = 0
        self._cases: dict[str, Case] = {}
        self.cut_short = False  # something that could be the player's match was not asked for

    def resolve(self, mentions: list[Mention]) -> list[Case]:
        """What the mentions turned out to be, in their order."""
        refuse_too_many(len({one.text for one in mentions if one.rank == Rank.NAMED} - {*self._struck}))
        likely = sorted((one for one in mentions if one.rank < Rank.WORD), key=lambda one: one.rank)
        self._ask(one.text for one in likely)
        asked = {*self._cases, *self._struck}
        self.cut_short = any(one.text not in asked and one.rank < Rank.ASIDE for one in likely)
        self._ask(part for one in likely if (case := self._cases.get(one.text)) and case.unknown for part in one.parts)
        # Plain words are tried where nothing else was found, or where the site's ids look like them.
        found = [label for label, case in self._cases.items() if not case.unknown] + [*self._struck]
        lengths = {len(label) for label in found if label.isalnum() and not label.isdigit()}
        self._ask(one.text for one in mentions if one.rank == Rank.WORD and (not found or len(one.text) in lengths))
        cases: dict[Case, None] = {}
        id_ends = 0
        for one in sorted(mentions, key=lambda one: (one.start, -one.end)):
            if one.text.isdigit() and one.start < one.end <= id_ends:  # such as the 201 of demo-201
                continue
            for case in self._meant_by(one):
                rank = max(one.rank, Rank.NUMBER) if case.label.isdigit() and one.rank != Rank.NAMED else one.rank
                case.mentions.append(one._replace(rank=Rank.SHAPED if rank == Rank.WORD else rank))
                cases[case] = None
                if case.exists and not case.label.isdigit() and len(one.text) == one.end - one.start:
                    id_ends = one.end
        return list(cases)

    def _meant_by(self, mention: Mention) -> list[Case]:
        whole = self._cases.get(mention.text)
        if whole and whole.unknown:
            parts = [case for part in mention.parts if (case := self._cases.get(part)) and not case.unknown]
            if parts or any(part in self._struck for part in mention.parts):
                return parts
        return [whole] if whole else []

    def _ask(self, labels: Iterable[str]) -> None:
        new = []
        for label in labels:
            if label not in self._cases and label not in self._struck and len(self._cases) < MOST_ASKED:
                new.append(self._cases.setdefault(label, Case(label)))
        for case, error in few_at_a_time(self._load, new):
            case.trouble = error

    def _load(self, case: Case) -> None:
        case.ledger = self._ledger.note(check_match_id(case.label))
        if time.monotonic() > self._give_up:
            raise BackendTimeout(message("desk.not-asked"))
        if self._rolls > MOST_ROLLS:
            raise TooLarge(message("desk.too-many-rolls"))
        try:
            case.report = self._cache.report(case.label)[0]
        except BackendTimeout:  # one slow match may pass, but not a whole list of them
            self._give_up -= LONGEST_LOOK_UP / 4
            raise
        self._rolls += len(case.report.record.rolls)


def refuse_too_many(count: int) -> None:
    if count > MAX_MATCHES:
        raise TooLarge(message("desk.too-many-matches", count=count, limit=MAX_MATCHES))
