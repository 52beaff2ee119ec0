"""One match that a message is about, and what is known of it."""

from dataclasses import dataclass, field

from fairpage.audit.ledger.problems import LedgerNote
from fairpage.backend.errors import MatchNotFound
from fairpage.core.errors import FairpageError
from fairpage.core.findings import Finding
from fairpage.core.messages import Message
from fairpage.core.record import OwnCopy, Roll
from fairpage.desk.message.links import Link
from fairpage.desk.message.mentions import Mention, Rank
from fairpage.links import BadMatchId, match_path
from fairpage.matchfiles.comparison import Comparison
from fairpage.matchfiles.games import FileMatch
from fairpage.report import Report

# Other failures are explained in words that blame, or that only a programmer can use.
QUOTABLE_FAILURES = ("commitment-mismatch", "client-seed-mismatch", "chain-mismatch", "roll-mismatch", "opening-rule")
CAVEATS = ("no-client-seed", "seed-missing", "bot-seed", "own-seed-mixed", "own-seed-unused")


@dataclass(eq=False)
class Case:
    """A word that may be a match's id, and what is known of it. docs/support.md lists what replies rely on."""

    label: str
    mentions: list[Mention] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    report: Report | None = None
    trouble: FairpageError | None = None
    ledger: LedgerNote = field(default_factory=LedgerNote)
    fragment: str = ""
    copies: list[OwnCopy] = field(default_factory=list)
    own_trouble: FairpageError | None = None
    receipted: bool = False  # the backend denies it, but the player has the site's receipt for it
    undecided: bool = False  # a suggestion, of which the names do not say whose it is
    rolls: list[Roll] = field(default_factory=list)  # that the reply cites
    offered: list[Roll] = field(default_factory=list)  # that may be meant
    held: bool = False  # on hold: something in the message was not checked, so the reply must not reassure

    @property
    def rank(self) -> Rank:
        return min((mention.rank for mention in self.mentions), default=Rank.NAMED)

    @property
    def verdict(self) -> str:
        return self.report.verdict if self.report else "error"

    @property
    def exists(self) -> bool:
        return bool(self.report or self.receipted or self.ledger.problem or self.ledger.loss)

    @property
    def unknown(self) -> bool:
        return not self.exists and isinstance(self.trouble, MatchNotFound | BadMatchId)

    @property
    def gone(self) -> bool:
        """The audit has read its record, and the backend now denies it."""
        return self.exists and not self.report and isinstance(self.trouble, MatchNotFound)

    @property
    def unloaded(self) -> bool:
        return self.trouble is not None and not (self.unknown or self.gone)

    @property
    def escalate(self) -> bool:
        withheld = self.report is not None and "seed-withheld" in self.report.codes
        return self.verdict in ("failed", "differs") or withheld or self.gone or self.ledger.problem is not None

    @property
    def link_compared(self) -> bool:
        return bool(self.copies)

    @property
    def has_evidence_file(self) -> bool:
        """The site's own file holds no copy and only today's record, so it could open green where this does not."""
        return self.report is not None and not (self.copies and self.verdict in ("failed", "differs"))

    @property
    def commitment_compared(self) -> bool:
        return any(copy.commitment for copy in self.copies)

    @property
    def quoted(self) -> Finding | None:
        """The problem that a reply may name before anybody has investigated."""
        problems = self.report.problems[:1] if self.report else []
        return next((found for found in problems if found.level != "fail" or found.code in QUOTABLE_FAILURES), None)

    @property
    def caveats(self) -> list[Finding]:
        return [found for found in self.report.findings("note") if found.code in CAVEATS] if self.report else []

    @staticmethod
    def seed_truncated(own_seed: Finding) -> bool:
        """Whether the player's seed is the start of a recorded one, or the other way round."""
        kept, recorded = own_seed.params["kept"], own_seed.params["recorded"]
        return any(seed.startswith(kept) or kept.startswith(seed) for seed in filter(None, recorded))

    def path(self, roll: int | None = None) -> str:
        return match_path(self.label, roll, self.fragment)


@dataclass(eq=False)
class Attachment:
    """A match file, uploaded or pasted. Once it has a case, it is the one match of the file that fits it."""

    name: str | None  # None where it was pasted
    matches: list[FileMatch] = field(default_factory=list)
    trouble: FairpageError | None = None
    case: Case | None = None
    comparison: Comparison | None = None
    note: Message | None = None  # that the file holds more than was compared
