"""A report or an error as lines for a terminal, or as a row for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from fairpage.analysis.comparison import Comparison
from fairpage.cli.terminal import printable
from fairpage.core.errors import Trouble
from fairpage.core.record import written
from fairpage.report import Report

MOST_LISTED = 10
CSV_COLUMNS = ["match", "verdict", "codes", "message", "hints", "rolls"]
CSV_COLUMNS += [f"seat {seat} {what}" for seat in (1, 2) for what in ("name", "turns", "doubles", "chance")]
FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20']")
# What a spreadsheet would rewrite: leading zeros, long numbers, exponents, dates, times, truth values.
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
REWRITTEN = re.compile(rf"0\d+|\d{{12,}}|\d+e[+-]?\d+|\d*[-/:.,%][-/:.,%\d]*|[-\d ]*{MONTH}[-\d ]*\d|true|false", re.I)


def text_lines(label: str, outcome: Report | Trouble) -> Iterator[str]:
    if isinstance(outcome, Trouble):
        yield f"{label}: error ({outcome.code}). {outcome}"
        return
    yield f"{label}: {outcome.verdict}. {summary_of(outcome)}"
    findings = outcome.findings("fail", "differs", "incomplete", "note")
    yield from (f"  {finding.code}: {finding.message}" for finding in findings[:MOST_LISTED])
    if len(findings) > MOST_LISTED:
        yield f"  and {len(findings) - MOST_LISTED:,} more (--json lists them all)"
    yield from (f"  hint {hint.code}: {hint.message}" for hint in outcome.hints)
    if outcome.file_comparison:
        yield from _comparison_lines(outcome.file_comparison)
    if outcome.verdict == "verified":
        if outcome.record.rolls and not outcome.record.has_seats:
            yield "  Not checked: who played each roll, which the record does not say."
        if outcome.result.own is None:
            yield "  Not checked: that the commitment came first. Give the one you were shown with --commitment."


def summary_of(report: Report) -> str:
    if report.verdict == "verified":
        record = report.record
        outcomes = f"{record.mine_count} mines" if record.is_mines else f"{len(record.rolls):,} rolls"
        return f"The seed fits the commitment, and gives all {outcomes}."
    return {
        "failed": "The record does not add up.",
        "differs": "The record is not what your copy says. Either could be wrong.",
        "pending": "Still being played, so the seed is secret and nothing is verified yet.",
        "incomplete": "Something that the check needs is missing.",
    }[report.verdict]


def _comparison_lines(comparison: Comparison) -> Iterator[str]:
    seats = "" if comparison.seats_compared else ", but not who rolled them"
    yield f"  Match file: compared {comparison.rolls_compared:,} rolls{seats}."
    if passed := comparison.let_pass:
        named = ", ".join(f"roll {roll.n} ({written(roll.dice)}, game {roll.game})" for roll in passed[:MOST_LISTED])
        more = f", and {len(passed) - MOST_LISTED:,} more up to roll {passed[-1].n}" if passed[MOST_LISTED:] else ""
        yield f"  Not in the match file, and let pass: {named}{more}."


def csv_row(label: str, outcome: Report | Trouble) -> list[str]:
    if isinstance(outcome, Trouble):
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
    padded = (row + [""] * (len(CSV_COLUMNS) - len(row)) for row in rows)
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([CSV_COLUMNS, *padded])
    # Excel reads UTF-8 only after a byte-order mark; scripts are happier without one.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _as_text(cell: str) -> str:
    cell = printable(cell)
    # Where the list separator is ";", a spreadsheet starts a new cell at one, quotes or not.
    cell = re.sub(r';(?=[\s"]*[=+\-@])', ";'", cell)
    return f"'{cell}" if FORMULA.match(cell) or REWRITTEN.fullmatch(cell) else cell
