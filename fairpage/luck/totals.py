"""One player's luck against their opponents', over any number of matches."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from fairpage.core.errors import Trouble
from fairpage.core.messages import Json, Message
from fairpage.core.record import without_absent
from fairpage.luck.binomial import DOUBLE, rarity
from fairpage.luck.matches import Match
from fairpage.luck.measure import Chance, Measure
from fairpage.luck.odds import chance_of_as_far, z_score
from fairpage.words.tables import message

FEWEST_FOR_ODDS = 10  # a game ends when luck has decided it, so the z of a few is not normal
EVEN = 0.05  # a lead that would be written as 0.0
USUAL = 0.1


class Measured(NamedTuple):
    match: Match
    measure: Measure

    @classmethod
    def of(cls, match: Match, measure: Measure) -> "Measured":
        return cls(match._replace(batches=()), measure)


class Missing(NamedTuple):
    """A match or file that was asked for, and could not be had."""

    match_id: str | None
    source: str | None
    trouble: Trouble
    audit: Json | None = None


def with_audit(outcome: Measured | Missing, audit: Json) -> Measured | Missing:
    """Adds what the audit says of the match. A failure that it holds outweighs a record that adds up."""
    if isinstance(outcome, Missing):
        return outcome._replace(audit=audit)
    verdict = "failed" if audit["verdict"] == "failed" else outcome.match.verdict
    return outcome._replace(match=outcome.match._replace(audit=audit, verdict=verdict))


class Attempts(NamedTuple):
    tries: int
    made: int
    expected: float

    @classmethod
    def of(cls, chances: Iterable[Chance | None]) -> "Attempts":
        open_ones = [chance for chance in chances if chance]
        return cls(len(open_ones), sum(came for _, came in open_ones), sum(ways for ways, _ in open_ones) / 36)


class Side(NamedTuple):
    name: str | None  # None for several opponents
    turns: int
    doubles: int
    luck: float
    entries: Attempts
    hits: Attempts

    @property
    def doubled(self) -> Attempts:
        return Attempts(self.turns, self.doubles, self.turns * DOUBLE)

    def to_json(self) -> Json:
        parts = {"name": self.name or "Opponents", "entries": self.entries._asdict(), "hits": self.hits._asdict()}
        return self._asdict() | parts


class Row(NamedTuple):
    match: Match
    measure: Measure
    seat: int | None  # the player's
    same_as: Match | None  # another copy of this match, which counts in its place

    @property
    def counted(self) -> bool:
        return bool(self.seat) and not self.same_as and self.match.obstacle not in ("live", "mines")

    @property
    def result(self) -> Literal["won", "lost"] | None:
        winner = self.match.winner or self.measure.winner
        if not (self.seat and winner) or self.match.in_progress or self.match.obstacle == "live":
            return None
        return "won" if winner == self.seat else "lost"

    @property
    def unmeasured(self) -> int:
        return self.match.roll_count - len(self.measure.rolls)

    def to_json(self) -> Json:
        match, (rolls, gaps, _) = self.match, self.measure
        return {
            "matchId": match.match_id,
            "source": match.source,
            "verdict": match.verdict,
            "audit": match.audit,
            "seat": self.seat,
            "counted": self.counted,
            "result": self.result,
            "obstacle": match.obstacle,
            "unmeasured": self.unmeasured,
            "gaps": [gap._asdict() for gap in gaps],
            "rolls": [
                {"n": n, "game": game, "seat": seat, "dice": list(dice), "luck": luck, "variance": variance}
                for n, game, seat, dice, luck, variance, *_ in rolls
            ],
        }


@dataclass(frozen=True)
class Totals:
    player: str | None  # None where no match could be had
    listed: list[Row | Missing]
    run: bool  # whether the visitor says that these are all the matches of a period

    @cached_property
    def rows(self) -> list[Row]:
        return [row for row in self.listed if isinstance(row, Row)]

    @cached_property
    def counted(self) -> list[Row]:
        return [row for row in self.rows if row.counted]

    @cached_property
    def measured(self) -> list[Row]:
        return [row for row in self.counted if row.measure.rolls]

    @cached_property
    def names(self) -> list[str]:
        """Everybody who played, the most frequent first."""
        return [name for name, _ in Counter(name for row in self.rows for name in row.match.names).most_common()]

    @cached_property
    def sides(self) -> tuple[Side, Side]:
        mine = [(row, row.seat) for row in self.counted if row.seat]
        theirs = [(row, 3 - seat) for row, seat in mine]
        opponents = {row.match.names[seat - 1] for row, seat in theirs}
        return _side(self.player, mine), _side(opponents.pop() if len(opponents) == 1 else None, theirs)

    @property
    def lead(self) -> float:
        return self.sides[0].luck - self.sides[1].luck

    @property
    def lead_key(self) -> str:
        """The key of the sentence that says who was luckier. It takes `who`, `other` and `points`."""
        leaning = "even" if abs(self.lead) < EVEN else "better" if self.lead > 0 else "worse"
        return f"luck.against-{'one' if self.sides[1].name else 'many'}.{leaning}"

    @cached_property
    def z(self) -> float | None:
        return z_score(self.lead, sum(row.measure.variance for row in self.measured))

    @property
    def results(self) -> Counter[str | None]:
        return Counter(row.result for row in self.measured)

    @property
    def verdicts(self) -> Counter[str | None]:
        return Counter(row.match.verdict for row in self.rows)

    @property
    def chance(self) -> float | None:
        """The chance that fair dice lean at least this far this way. None unless the run is unbroken and long."""
        if not self.run or len(self.measured) < FEWEST_FOR_ODDS or self.z is None:
            return None
        return chance_of_as_far(self.z)

    @property
    def odds_said(self) -> Message | None:
        if self.chance is None:
            return None
        return message("luck.odds.usual") if self.chance > USUAL else rarity("luck.odds", self.chance)

    @property
    def one_sided(self) -> bool:
        """Whether the results look picked: at most one match in five went the other way."""
        return 5 * min(self.results["won"], self.results["lost"]) <= len(self.measured)

    def to_json(self) -> Json:
        return {
            "player": self.player,
            "z": self.z,
            "chance": self.chance,
            "won": self.results["won"],
            "lost": self.results["lost"],
            "sides": [side.to_json() for side in self.sides],
            "matches": [row.to_json() if isinstance(row, Row) else _missing_json(row) for row in self.listed],
        }


def _side(name: str | None, seated: list[tuple[Row, int]]) -> Side:
    rolls = [roll for row, seat in seated for roll in row.measure.rolls if roll.seat == seat]
    tallies = [row.match.tallies[seat - 1] for row, seat in seated]
    turns, doubles = sum(tally.turns for tally in tallies), sum(tally.doubles for tally in tallies)
    entries, hits = Attempts.of(roll.entry for roll in rolls), Attempts.of(roll.hit for roll in rolls)
    return Side(name, turns, doubles, sum((roll.luck for roll in rolls), 0.0), entries, hits)


def _missing_json(missing: Missing) -> Json:
    nothing: Json = {"matchId": missing.match_id, "verdict": None, "counted": False, "unmeasured": 0, "rolls": []}
    return nothing | {"audit": missing.audit} | without_absent({"source": missing.source}) | missing.trouble.to_json()
