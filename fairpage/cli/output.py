"""A report or an error as lines for a terminal, or as a row for a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from fairpage.cli.terminal import printable
from fairpage.core.errors import FairpageError
from fairpage.core.messages import Json, Message
from fairpage.matchfiles.comparison import Comparison
from fairpage.report import Report
from fairpage.words.tables import message

if TYPE_CHECKING:
    from fairpage.audit.ledger.problems import LedgerNote

# In the order in which they beat each other.
EXIT_STATUS = {"failed": 1, "differs": 1, "error": 2, "pending": 3, "incomplete": 3, "verified": 0}
MOST_LISTED = 10
CSV_COLUMNS = ["match", "verdict", "codes", "message", "hints", "rolls"]
CSV_COLUMNS += [f"seat {seat} {what}" for seat in (1, 2) for what in ("name", "turns", "doubles", "chance")]
CSV_COLUMNS += ["audit"]
FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20']")
# What a spreadsheet would rewrite: leading zeros, long numbers, exponents, dates, times, truth values.
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
REWRITTEN = re.compile(rf"0\d+|\d{{12,}}|\d+e[+-]?\d+|\d*[-/:.,%][-/:.,%\d]*|[-\d ]*{MONTH}[-\d ]*\d|true|false", re.I)


class Checked(NamedTuple):
    label: str
    outcome: Report | FairpageError
    note: "LedgerNote | None" = None  # for a match from the site's own backend

    @property
    def worst_verdict(self) -> str:
        """The worst of the verdict and of what the audit holds."""
        verdicts = {"error" if isinstance(self.outcome, FairpageError) else self.outcome.verdict}
        if self.note:
            verdicts.add("error" if self.note.unavailable else self.note.verdict or "verified")
        return next(name for name in EXIT_STATUS if name in verdicts)

    def to_json(self) -> Json:
        note = {"audit": self.note.to_json()} if self.note else {}
        return self.outcome.to_json() | note | {"source": self.label}


def text_lines(checked: Checked) -> Iterator[str]:
    label, outcome, note = checked
    if isinstance(outcome, FairpageError):
        yield f"{label}: error ({outcome.code}). {outcome}"
    else:
        yield f"{label}: {outcome.verdict}. {summary_of(outcome)}"
        yield from (f"  {detail}" for detail in _details(outcome))
    if line := _ledger_line(note):
        yield f"  {line}"


def _ledger_line(note: "LedgerNote | None") -> str:
    if note and note.unavailable:
        return str(message("verify.ledger-unavailable"))
    if note and note.verdict:
        return str(message("verify.on-the-books", verdict=note.verdict, codes=note.to_json()["codes"]))
    return ""


def summary_of(report: Report) -> str:
    record = report.record
    passed = "mines" if record.is_mines else "chains" if record.rules.has_chains else "rolls"
    kind = passed if report.verdict == "verified" else report.kind
    if {finding.code for finding in report.findings("fail")} == {"receipt-contradicted"}:
        kind = "contradicted"
    summary = str(message(f"verify.summary.{kind}", count=record.mine_count or len(record.rolls)))
    if numbers := [str(n) for n, _ in report.voids]:
        named = [*numbers[:MOST_LISTED], "..."] if len(numbers) > MOST_LISTED else numbers
        summary += f" {message('verify.voids', count=len(numbers), numbers=named)}"
    return summary


def _details(report: Report) -> Iterator[str | Message]:
    findings = report.findings("fail", "differs", "incomplete", "note")
    for finding in findings[:MOST_LISTED]:
        yield f"{finding.code}: {finding.message}"
        if finding.code == "receipt-contradicted":
            yield message("verify.signed", value=json.dumps(finding.params["kept"]))
            yield message("verify.recorded", value=json.dumps(finding.params["recorded"]))
    if len(findings) > MOST_LISTED:
        yield message("verify.more-findings", count=len(findings) - MOST_LISTED)
    yield from (f"hint {hint.code}: {hint.message}" for hint in report.hints)
    if report.file_comparison:
        yield from _comparison_lines(report.file_comparison)
    for check in report.checks:
        if check.state == "open" or check == ("receipt", "yes"):
            yield check.message
            if check.code == "commitment-first" and not report.record.rules.has_chains:  # there the claim says how
                yield message("verify.give-commitment")
    if report.record.rules.has_chains and report.kind in ("verified", "so-far"):
        yield from report.claim
    for nonce, mines in report.result.computed.rounds.items():
        yield message("verify.round", nonce=str(nonce), mines=" ".join(map(str, mines)))


def _comparison_lines(comparison: Comparison) -> Iterator[Message]:
    key = "verify.file-compared" if comparison.seats_compared else "verify.file-compared-without-seats"
    yield message(key, count=comparison.rolls_compared)
    passed = comparison.let_pass
    yield from (message("verify.let-pass", n=roll.n, dice=roll.dice, game=roll.game) for roll in passed[:MOST_LISTED])
    if len(passed) > MOST_LISTED:
        yield message("verify.more-let-pass", count=len(passed) - MOST_LISTED, n=passed[-1].n)


def csv_row(checked: Checked) -> list[str]:
    cells = _outcome_cells(checked.label, checked.outcome)
    return [*cells, *[""] * (len(CSV_COLUMNS) - len(cells) - 1), _ledger_line(checked.note)]


def _outcome_cells(label: str, outcome: Report | FairpageError) -> list[str]:
    if isinstance(outcome, FairpageError):
        return [_as_text(label), "error", outcome.code, _as_text(str(outcome))]
    record, problems = outcome.record, outcome.problems
    row = [
        _as_text(record.match_id or label),
        outcome.verdict,
        " ".join(dict.fromkeys(finding.code for finding in outcome.result.findings)),
        _as_text(problems[0].message if problems else summary_of(outcome)),
        " ".join(hint.code for hint in outcome.hints),
        str(len(record.rolls)),
    ]
    for luck in outcome.luck.seats if outcome.luck else ():
        name = record.name_of(luck.seat) if luck.seat else "Whole match"
        row += [_as_text(name), str(luck.turns), str(luck.doubles), f"{luck.doubles_chance:.4f}"]
    return row


def csv_file(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([CSV_COLUMNS, *rows])
    # Excel reads UTF-8 only after a byte-order mark; scripts are happier without one.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _as_text(cell: str) -> str:
    cell = printable(cell)
    # Where the list separator is ";", a spreadsheet starts a new cell at one, quotes or not.
    cell = re.sub(r';(?=[\s"]*[=+\-@])', ";'", cell)
    return f"'{cell}" if FORMULA.match(cell) or REWRITTEN.fullmatch(cell) else cell
