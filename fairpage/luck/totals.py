"""One player's luck against their opponents', over any number of matches."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from fairpage.core.errors import FairpageError
from fairpage.core.messages import Json, Message
from fairpage.core.record import without_absent
from fairpage.luck.binomial import rarity
from fairpage.luck.chances import Attempts
from fairpage.luck.history import History
from fairpage.luck.matches import Match
from fairpage.luck.measure import Measure, RollLuck
from fairpage.luck.odds import one_sided_p, z_score
from fairpage.luck.seats import UNNAMED, lacks_a_name, ranked_names
from fairpage.words.tables import message

FEWEST_FOR_ODDS = 10  # a game ends when luck has decided it, so the z of a few is not normal
EVEN = 0.05  # a lead that would be written as 0.0
USUAL = 0.1

WhyNoOdds = Literal["not-a-run", "too-few", "by-seat", "picked"]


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
    error: FairpageError
    audit: Json | None = None


def with_audit(outcome: Measured | Missing, audit: Json) -> Measured | Missing:
    """Adds what the audit says of the match. A failure that it holds outweighs a record that adds up."""
    if isinstance(outcome, Missing):
        return outcome._replace(audit=audit)
    verdict = "failed" if audit["verdict"] == "failed" else outcome.match.verdict
    return outcome._replace(match=outcome.match._replace(audit=audit, verdict=verdict))


class Side(NamedTuple):
    name: str | None  # None for several opponents, or a player whom nothing names
    turns: int
    doubles: int
    luck: float
    entries: Attempts
    hits: Attempts

    @property
    def doubled(self) -> Attempts:
        return Attempts((6,) * self.turns, self.doubles)

    def to_json(self, unnamed: str, with_chances: bool) -> Json:
        tried = {"entries": self.entries.to_json(with_chances), "hits": self.hits.to_json(with_chances)}
        return self._asdict() | tried | {"name": self.name or unnamed}


class Row(NamedTuple):
    match: Match
    measure: Measure
    seat: int | None  # the player's
    same_as: Match | None  # another copy of this match, which counts in its place

    @property
    def countable(self) -> bool:
        return not self.same_as and self.match.obstacle not in ("live", "mines")

    @property
    def counted(self) -> bool:
        return bool(self.seat) and self.countable

    @property
    def needs_seat(self) -> bool:
        """Whether the player may have sat here, but no name says where."""
        return self.countable and not self.seat and lacks_a_name(self.match)

    @property
    def result(self) -> Literal["won", "lost"] | None:
        winner = self.match.winner or self.measure.winner
        if not (self.seat and winner) or self.match.in_progress or self.match.obstacle == "live":
            return None
        return "won" if winner == self.seat else "lost"

    @property
    def result_is_estimate(self) -> bool:
        return bool(self.result) and not self.match.winner

    @property
    def lead(self) -> float:
        return self.measure.lead(self.seat) if self.seat else 0.0

    @property
    def unmeasured(self) -> int:
        return self.match.roll_count - len(self.measure.rolls)

    def to_json(self) -> Json:
        match, rolls, gaps = self.match, self.measure.rolls, self.measure.gaps
        return {
            "matchId": match.match_id,
            "source": match.source,
            "verdict": match.verdict,
            "audit": match.audit,
            "seat": self.seat,
            "counted": self.counted,
            "result": self.result,
            "resultIsEstimate": self.result_is_estimate,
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
    players: tuple[str, ...]  # the names of one person, if any are known
    listed: list[Row | Missing]
    run: bool  # whether these are said to be all the matches of a period
    history: History | None = None  # where it is the backend that says so

    @property
    def player(self) -> str | None:
        return self.players[0] if self.players else None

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
        return ranked_names([row.match for row in self.rows if row.match.obstacle != "mines"])

    @property
    def other_nicknames(self) -> list[str]:
        """Those who may be the player under another name, since the two never met."""
        met = {name for row in self.rows if row.seat for name in row.match.names}
        return [name for name in self.names if name not in met]

    @cached_property
    def sides(self) -> tuple[Side, Side]:
        mine = [(row, row.seat) for row in self.counted if row.seat]
        theirs = [(row, 3 - seat) for row, seat in mine]
        opponents = {row.match.names[seat - 1] for row, seat in theirs}
        is_one = len(theirs) == 1 or (len(opponents) == 1 and opponents.isdisjoint(UNNAMED))
        player = self.player or (mine[0][0].match.names[mine[0][1] - 1] if len(mine) == 1 else None)
        return _side(player, mine), _side(opponents.pop() if is_one else None, theirs)

    @property
    def lead(self) -> float:
        return self.sides[0].luck - self.sides[1].luck

    @property
    def lead_key(self) -> str:
        """The key of the sentence that says who was luckier. It takes `who`, `other` and `points`."""
        leaning = "even" if abs(self.lead) < EVEN else "better" if self.lead > 0 else "worse"
        mine, theirs = self.sides
        return f"luck.{'yours' if not mine.name else 'against-one' if theirs.name else 'against-many'}.{leaning}"

    @cached_property
    def extremes(self) -> list[tuple[Row, RollLuck]]:
        """The player's worst roll and their best, or nothing."""
        own = [(row, roll) for row in self.measured for roll in row.measure.rolls if roll.seat == row.seat]
        own.sort(key=lambda pair: pair[1].luck)
        return [own[0], own[-1]] if own and own[0][1].luck < 0 < own[-1][1].luck else []

    @property
    def running_lead(self) -> list[int]:
        """The player's lead after each match of a history, oldest first, in hundredths of a point."""
        return [round(100 * lead) for lead in accumulate(row.lead for row in reversed(self.measured))]

    @cached_property
    def z(self) -> float | None:
        return z_score(self.lead, math.fsum(row.measure.variance for row in self.measured))

    @property
    def results(self) -> Counter[str | None]:
        return Counter(row.result for row in self.measured)

    @property
    def verdicts(self) -> Counter[str | None]:
        return Counter(row.match.verdict for row in self.rows)

    @property
    def estimates(self) -> int:
        return sum(row.result_is_estimate for row in self.measured)

    @property
    def is_whole_history(self) -> bool:
        """Whether the backend named the matches, and every one that has ended was measured."""
        ended = [row for row in self.listed if isinstance(row, Missing) or row.countable]
        return bool(self.history) and len(ended) == len(self.measured)

    @cached_property
    def why_no_odds(self) -> WhyNoOdds | None:
        if not self.run:
            return "not-a-run"
        if len(self.measured) < FEWEST_FOR_ODDS or self.z is None:
            return "too-few"
        if not self.history and any(row.match.names[(row.seat or 1) - 1] in UNNAMED for row in self.measured):
            return "by-seat"
        return "picked" if self._looks_picked() and not self.is_whole_history else None

    @property
    def chance(self) -> float | None:
        """The chance that fair dice lean at least this far this way."""
        return None if self.why_no_odds or self.z is None else one_sided_p(self.z)

    @property
    def gives_chances(self) -> bool:
        """Whether each count gets its chance. Over picked matches, that would mislead as the odds do."""
        return len(self.counted) == 1 or not self.why_no_odds

    @property
    def odds(self) -> Message | None:
        if self.chance is None:
            return None
        return message("luck.odds.usual") if self.chance > USUAL else rarity("luck.odds", self.chance)

    def _looks_picked(self) -> bool:
        """Whether wins and losses are over two standard deviations apart. Luck stands in for an unknown result."""
        won = sum(row.result == "won" if row.result else row.lead > 0 for row in self.measured)
        return abs(2 * won - len(self.measured)) > 2 * math.sqrt(len(self.measured))

    def to_json(self) -> Json:
        mine, theirs = self.sides
        return {
            "player": self.player,
            "players": list(self.players),
            "z": self.z,
            "chance": self.chance,
            "whyNoOdds": self.why_no_odds,
            "history": {"hasOlder": self.history.has_older} if self.history else None,
            "verdicts": {verdict: count for verdict, count in self.verdicts.items() if verdict},
            "won": self.results["won"],
            "lost": self.results["lost"],
            "sides": [mine.to_json("Player", self.gives_chances), theirs.to_json("Opponents", self.gives_chances)],
            "matches": [row.to_json() if isinstance(row, Row) else _missing_json(row) for row in self.listed],
        }


def _side(name: str | None, seated: list[tuple[Row, int]]) -> Side:
    rolls = [roll for row, seat in seated for roll in row.measure.rolls if roll.seat == seat]
    tallies = [row.match.tallies[seat - 1] for row, seat in seated]
    turns, doubles = sum(tally.turns for tally in tallies), sum(tally.doubles for tally in tallies)
    entries, hits = Attempts.of(roll.entry for roll in rolls), Attempts.of(roll.hit for roll in rolls)
    return Side(name, turns, doubles, math.fsum(roll.luck for roll in rolls), entries, hits)


def _missing_json(missing: Missing) -> Json:
    nothing: Json = {"matchId": missing.match_id, "verdict": None, "counted": False, "unmeasured": 0, "rolls": []}
    return nothing | {"audit": missing.audit} | without_absent({"source": missing.source}) | missing.error.to_json()
