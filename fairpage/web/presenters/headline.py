"""What a page says first about a report, and which step it offers. static/page/shared/findings.js is its twin."""

from typing import NamedTuple

from fairpage.audit.ledger.problems import LedgerNote
from fairpage.core.messages import Message
from fairpage.report import Report
from fairpage.words.tables import message, sentences

HOUSE_HAD_A_SAY = frozenset({"bot-seed", "no-client-seed"})


class VerdictBox(NamedTuple):
    tone: str
    headline: Message
    reason: Message
    step: str | None  # what to do next, where something must be done
    house_had_a_say: bool


def verdict_box(report: Report, ledger: LedgerNote | None = None, of_this_site: bool = False) -> VerdictBox:
    """The top of a report's page. Only this site's own match is called fair: a brought record merely adds up."""
    record, verdict, problem = report.record, report.verdict, ledger.problem if ledger else None
    no_person = record.rules.has_chains and not record.rules.signed_chains(record)
    limited = no_person or not HOUSE_HAD_A_SAY.isdisjoint(report.codes)
    if verdict == "verified" and problem and problem.verdict == "failed":
        return VerdictBox(
            "incomplete", message("match.audit-failed"), message("match.audit-failed-why"), "report", limited
        )
    kind = report.kind
    headline = message(f"verdict.headlines.{kind}")
    if verdict == "verified":
        if of_this_site and not limited and not (ledger and ledger.missing_nonces):
            headline = message("match.fair-mines" if record.is_mines else "match.fair-dice")
    elif verdict != "pending":
        lead = report.problems[0]
        code = "chain-mismatch" if lead.code == "commitment-mismatch" and not record.rules.reveals else lead.code
        if f"verdict.headlines.{code}" in sentences():
            headline = message(f"verdict.headlines.{code}", n=lead.n)
    reason = message(f"verdict.reasons.{kind}", count=record.mine_count or len(record.rolls))
    return VerdictBox(verdict, headline, reason, _step(report, bool(problem)), limited)


def _step(report: Report, in_ledger: bool) -> str | None:
    if report.verdict == "failed" or (in_ledger and "seed-withheld" not in report.codes):
        return "report"
    if report.verdict == "pending":
        return "seed-in-use" if report.record.seed_in_use else "wait"
    if report.verdict == "verified":
        return None
    return next((code for code in ("seed-withheld", "no-commitment") if code in report.codes), "ask")
