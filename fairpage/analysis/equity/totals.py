"""One player's luck against their opponents', over any number of matches."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from fairpage.analysis.chance import DOUBLE, rarity
from fairpage.analysis.equity.matches import TELLING_ROLLS, Match, Tally
from fairpage.analysis.equity.measure import Chance, Measure, RollLuck
from fairpage.analysis.equity.odds import chance_of_as_far, z_score
from fairpage.analysis.names import masked
from fairpage.core.errors import Trouble
from fairpage.core.messages import Json, Message
from fairpage.core.record import without_absent
from fairpage.words.tables import message

FEWEST_FOR_ODDS = 10  # a game ends when luck has decided it, so the z of a few is not normal
EVEN = 0.05  # a lead that would be written as 0.0
USUAL = 0.1


class Measured(NamedTuple):
    match: Match
    measure: Measure

    @classmethod
    def of(cls, match: Match, measure: Measure) -> "Measured":
        return cls(match._replace(packed=""), measure)


class Missing(NamedTuple):
    """A match or file that was asked for, and could not be had."""

    match_id: str | None
    source: str | None
    trouble: Trouble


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

    @classmethod
    def of(cls, name: str | None, tallies: Sequence[Tally], rolls: Sequence[RollLuck]) -> "Side":
        turns, doubles = sum(tally.turns for tally in tallies), sum(tally.doubles for tally in tallies)
        entries, hits = Attempts.of(roll.entry for roll in rolls), Attempts.of(roll.hit for roll in rolls)
        return cls(name, turns, doubles, sum((roll.luck for roll in rolls), 0.0), entries, hits)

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
        if not (self.seat and self.measure.winner):
            return None
        return "won" if self.measure.winner == self.seat else "lost"

    @property
    def unmeasured(self) -> int:
        return self.match.roll_count - len(self.measure.rolls)

    def to_json(self) -> Json:
        match, (rolls, gaps, _) = self.match, self.measure
        return {
            "matchId": match.match_id,
            "source": match.source,
            "verdict": match.verdict,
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
    run: bool  # whether the asker says that these are all the matches of a period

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
        """Of the sentence that says who was luckier. It takes `who`, `other` and `points`."""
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
        """That fair dice are at least this one-sided, this way. Matches picked by their result would belie it."""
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


def totals_of(outcomes: Sequence[Measured | Missing], player: str | None = None, run: bool = False) -> Totals:
    found = [outcome for outcome in outcomes if isinstance(outcome, Measured)]
    player = _player_among([match.names for match, _ in found if match.obstacle != "mines"], player)
    originals = iter(_originals(found))
    listed: list[Row | Missing] = []
    for outcome in outcomes:
        if isinstance(outcome, Missing):
            listed.append(outcome)
            continue
        (match, measure), original = outcome, next(originals)
        if original and original.obstacle == "live":  # a file saved in mid-match
            match, measure = match._replace(obstacle="live"), Measure()
        listed.append(Row(match, measure, _seat_of(player, match.names), original))
    return Totals(player, listed, run)


def _side(name: str | None, seated: list[tuple[Row, int]]) -> Side:
    rolls = [roll for row, seat in seated for roll in row.measure.rolls if roll.seat == seat]
    return Side.of(name, [row.match.tallies[seat - 1] for row, seat in seated], rolls)


def _seat_of(player: str | None, names: tuple[str, str]) -> int | None:
    if player in names:
        return names.index(player) + 1
    folded = [name.strip().casefold() for name in names]
    for wanted in (player.strip().casefold(), masked(player).casefold()) if player else ():  # as the site may serve it
        if wanted in folded:
            return folded.index(wanted) + 1
    return None


def _player_among(pairs: list[tuple[str, str]], asked: str | None) -> str | None:
    if asked:  # the longest spelling, since a masked name fits no file
        return max((names[seat - 1] for names in pairs if (seat := _seat_of(asked, names))), key=len, default=asked)
    if not pairs:
        return None
    in_all = [name for name in pairs[0] if all(_seat_of(name, names) for names in pairs)]
    return in_all[0] if in_all else pairs[0][0]


def _originals(found: list[Measured]) -> list[Match | None]:
    """For each, the copy that counts in its place. A match that counted twice would double its luck."""

    def rank(index: int) -> tuple[bool, int, bool]:
        match, measure = found[index]
        return match.obstacle != "live", -len(measure.rolls), match.match_id is None

    originals: list[Match | None] = [None] * len(found)
    kept: dict[object, Match] = {}
    for index in sorted(range(len(found)), key=rank):
        match = found[index].match
        telling = len(match.beginning) == TELLING_ROLLS
        key = match.beginning if telling else (match.beginning, match.names, match.match_id or match.source)
        first = kept.setdefault(key, match) if match.beginning else match
        two_ids = first.match_id and match.match_id and first.match_id != match.match_id
        originals[index] = None if first is match or two_ids else first
    return originals


def _missing_json(missing: Missing) -> Json:
    nothing: Json = {"matchId": missing.match_id, "verdict": None, "counted": False, "unmeasured": 0, "rolls": []}
    return nothing | without_absent({"source": missing.source}) | missing.trouble.to_json()
