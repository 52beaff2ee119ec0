"""Asks the backend which of a message's candidates are matches."""

import time
from collections.abc import Collection, Iterable

from fairpage.audit.publish.reader import LedgerReader
from fairpage.backend.batch import few_at_a_time
from fairpage.backend.errors import BackendTimeout
from fairpage.backend.shield import Shield
from fairpage.core.errors import TooLarge
from fairpage.desk.cases import Case, Span
from fairpage.desk.message.candidates import Candidate, Rank
from fairpage.links import check_match_id
from fairpage.words.tables import message

MAX_MATCHES = 50
MOST_ASKED = 150
MOST_ROLLS = 60_000  # in all, for about a second's work
LONGEST_LOOK_UP = 25.0  # seconds, after which no further match is started


class Lookup:
    def __init__(self, shield: Shield, ledger: LedgerReader, struck: Collection[str]) -> None:
        self._shield, self._ledger, self._struck = shield, ledger, struck
        self._give_up = time.monotonic() + LONGEST_LOOK_UP
        self._rolls = 0
        self.cases: dict[str, Case] = {}
        self.not_asked: list[Candidate] = []

    def resolve(self, candidates: list[Candidate]) -> dict[Candidate, Case]:
        """The case that each turned out to be. Plain words are tried last, where there is a reason to."""
        _refuse_too_many(len({found.text for found in candidates if found.rank == Rank.SURE} - {*self._struck}))
        shaped = sorted((found for found in candidates if found.rank < Rank.PLAIN), key=lambda found: found.rank)
        self._ask((found.text, found.rank) for found in shaped)
        self.not_asked = [found for found in shaped if found.text not in self.cases and found.text not in self._struck]
        unknown = [found for found in shaped if (case := self.cases.get(found.text)) and case.unknown]
        self._ask((part, Rank.PLAIN) for found in unknown for part in found.parts)
        self._ask((word, Rank.PLAIN) for word in self._worth_trying(candidates))
        _refuse_too_many(sum(case.exists for case in self.cases.values()))
        resolved: dict[Candidate, Case] = {}
        for found in candidates:
            for case in self._meant_by(found):
                case.spans.append(Span(found.start, found.end))
                case.rank = min(case.rank, found.rank)
                resolved.setdefault(found, case)
        return resolved

    def _meant_by(self, found: Candidate) -> list[Case]:
        whole = self.cases.get(found.text)
        if whole and whole.unknown:
            parts = [self.cases[part] for part in found.parts if part in self.cases and not self.cases[part].unknown]
            if parts or any(part in self._struck for part in found.parts):
                return parts
        return [whole] if whole else []

    def _worth_trying(self, candidates: list[Candidate]) -> list[str]:
        """Those that look like an id that was found. Failing any, every word: a small number is too often a count."""
        words = [found.text for found in candidates if found.rank == Rank.PLAIN]
        known = [label for label, case in self.cases.items() if case.exists] + [*self._struck]
        if any(case.unloaded for case in self.cases.values()):
            return []
        shapes = set(map(shape_of, known))
        return [word for word in words if (shape_of(word) in shapes if known else word.isalpha())]

    def _ask(self, wanted: Iterable[tuple[str, Rank]]) -> None:
        new = []
        for label, rank in wanted:
            if label not in self.cases and label not in self._struck and len(self.cases) < MOST_ASKED:
                new.append(self.cases.setdefault(label, Case(label, rank)))
        for case, trouble in few_at_a_time(self._load, new):
            case.trouble = trouble

    def _load(self, case: Case) -> None:
        case.ledger = self._ledger.note(check_match_id(case.label))
        if time.monotonic() > self._give_up:
            raise BackendTimeout(message("desk.not-asked"))
        if self._rolls > MOST_ROLLS:
            raise TooLarge(message("desk.too-many-rolls"))
        try:
            case.report = self._shield.report(case.label)[0]
        except BackendTimeout:  # one slow match may pass, but not a whole list of them
            self._give_up -= LONGEST_LOOK_UP / 4
            raise
        self._rolls += len(case.report.record.rolls)


def shape_of(match_id: str) -> tuple[int, bool]:
    return len(match_id), match_id.isdigit()


def _refuse_too_many(count: int) -> None:
    if count > MAX_MATCHES:
        raise TooLarge(message("desk.too-many-matches", count=count, limit=MAX_MATCHES))
