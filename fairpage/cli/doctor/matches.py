"""What `doctor` finds out from the matches that it is given."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress

from fairpage.backend.client import Answer, Backend
from fairpage.backend.coming_seeds import house_values
from fairpage.backend.liveseed import committed_seeds, sends_coming_seed, stated_seeds
from fairpage.backend.misspelt_id import respellings
from fairpage.cli.doctor.lines import DETAIL, ERROR, FIX, NOTE, OK, Line, advice_for, line, shape_beside_record
from fairpage.cli.output import summary_of
from fairpage.core.errors import BadInput, FairpageError
from fairpage.core.fields import Fields, decode_json
from fairpage.core.record import Record
from fairpage.links import read_reference
from fairpage.report import Report, build_report
from fairpage.settings import Settings
from fairpage.words.tables import message, sentences

SLOW_SECONDS = 0.5
SIGNS_OF_ANOTHER_SHAPE = {"no-commitment", "seed-withheld", "not-recorded", "chain-missing"}


class MatchChecks:
    def __init__(self, backend: Backend, settings: Settings) -> None:
        self._backend, self._settings = backend, settings
        self.read: list[tuple[Record, Answer]] = []

    def check(self, reference: str) -> Iterator[Line]:
        body = answer = None
        try:
            match_id = read_reference(reference).resolved(self._backend.fetch_body).match_id
            started = time.monotonic()
            body = self._backend.fetch_body(match_id)
            seconds = time.monotonic() - started
            answer = self._backend.adapt(body)
            record = self._backend.read(answer, match_id)
        except FairpageError as error:
            yield ERROR, f"{reference}: {error} {advice_for(error)}"
            if body and error.message.key in ("backend.invalid-record", "backend.adapter-failed"):
                yield from self._shapes(body, answer)
            return
        self.read.append((record, answer))
        report = build_report(record)
        yield from _about(
            record,
            line(NOTE if seconds > SLOW_SECONDS else OK, "valid-record", milliseconds=round(seconds * 1000)),
            *_check_report(report),
            *_check_habits(record),
            *self._check_id(record, answer),
        )
        if report.codes & SIGNS_OF_ANOTHER_SHAPE:
            yield from self._shapes(body, answer)

    def check_live_seeds(self) -> Iterator[Line]:
        """Looks for leaks of each live seed. Call it last, since any of the other matches may give one away."""
        for record, answer in self.read:
            if record.seed_is_secret:
                yield from _about(record, *([*self._leaks(record, answer)] or [self._check_ledger(record)]))

    def _shapes(self, body: bytes, answer: Answer | None) -> Iterator[Line]:
        with suppress(BadInput):
            yield from shape_beside_record(decode_json(body), "sent")
        if answer and self._settings.backend_adapter:
            yield DETAIL, ""
            yield from shape_beside_record(answer.adapted, "adapted")

    def _check_id(self, record: Record, answer: Answer) -> Iterator[Line]:
        if answer.names_its_match or not record.rules.uses_match_id:
            return
        for other in respellings(record.match_id or ""):
            with suppress(FairpageError):
                if self._backend.adapt(self._backend.fetch_body(other)).adapted == answer.adapted:
                    yield line(NOTE, "lenient-id", other=other)
                    return
        yield line(NOTE, "no-match-id")

    def _leaks(self, record: Record, answer: Answer) -> Iterator[Line]:
        sent = decode_json(answer.body)
        if record.rules.has_chains:
            yield from self._chain_leaks(record, sent)
            return
        if stated_seeds(sent) or stated_seeds(answer.adapted):
            yield line(FIX, "live.sent-in-use" if record.seed_in_use else "live.field-sent", field="serverSeed")
        elif committed_seeds(record, sent):
            yield line(FIX, "live.seed-sent")
        answers = [Fields(given) for given in (sent, answer.adapted) if isinstance(given, dict)]
        if not record.ended and any(given.has("minePositions") for given in answers):
            yield line(FIX, "live.field-sent", field="minePositions")
        for other, _ in self.read:
            if other.key is not None and record.rules.commit(other.key) == record.commitment:
                yield line(FIX, "live.revealed-by", other=other.match_id)

    def _chain_leaks(self, record: Record, sent: object) -> Iterator[Line]:
        if sends_coming_seed(record, sent):
            yield line(FIX, "live.coming-seed-sent")
        values = set(house_values(record))
        for other, _ in self.read:
            if other.match_id != record.match_id and not values.isdisjoint([other.commitment, *house_values(other)]):
                yield line(FIX, "live.chain-shared", other=other.match_id)

    def _check_ledger(self, record: Record) -> Line:
        from fairpage.audit.publish.reader import LedgerReader, LedgerUnavailable

        if record.commitment is None:
            return line(NOTE, "live.no-commitment")
        if not self._settings.demo:
            with suppress(LedgerUnavailable), closing(LedgerReader(self._settings.database_url)) as ledger:
                if ledger.seed_revealed(record):
                    return line(FIX, "live.chain-known" if record.rules.has_chains else "live.revealed")
                summary = ledger.summary()
                if not (summary.stale or summary.cut_short):
                    return line(OK, "live.kept")
        return line(NOTE, "live.no-ledger")


def _about(record: Record, *lines: Line) -> Iterator[Line]:
    return ((level, f"{record.match_id}: {text}") for level, text in lines)


def _check_report(report: Report) -> Iterator[Line]:
    yield FIX if report.problems else OK, f"{report.verdict}. {summary_of(report)}"
    first_of_each = {finding.code: finding for finding in reversed(report.result.findings)}
    for code, finding in reversed(first_of_each.items()):
        advice = message(key) if (key := f"doctor.finding.{code}") in sentences() else ""
        yield NOTE if finding.level == "note" else FIX, f"{code}: {finding.message} {advice}".strip()
    yield from (line(FIX, "hint", code=hint.code, cause=hint.message) for hint in report.hints)


def _check_habits(record: Record) -> Iterator[Line]:
    if any(roll.kind == "turn" for roll in record.rolls) and not record.has_seats:
        yield line(NOTE, "no-seats")
    if record.rules.has_chains and len(record.bots) == 2:
        yield line(NOTE, "only-bots")
    if record.client_seed and not record.player_seeds:
        yield line(NOTE, "no-player-seeds")
