"""How the recorded turns compare with what fair dice give on average. Luck never touches a verdict."""

from dataclasses import dataclass
from itertools import chain, groupby

from fairpage.core.messages import Json, Message
from fairpage.core.record import Dice, Record, is_double
from fairpage.luck import engine
from fairpage.luck.binomial import (
    DOUBLE,
    chance_of_doubles,
    chance_of_few_doubles,
    chance_of_run,
    expected_longest_run,
    one_in,
    rarity,
)
from fairpage.luck.matches import Obstacle, Situation, obstacle_to, situation_at

FACES = range(1, 7)
PIPS = {(a, b): 4 * a if a == b else a + b for a in FACES for b in FACES}  # a double is played twice
MEAN_PIPS = sum(PIPS.values()) / len(PIPS)


@dataclass(frozen=True)
class SeatLuck:
    """One seat's turns, or the whole match's where `seat` is None."""

    seat: int | None
    turns: int
    doubles: int
    pips: int
    longest_doubles: int
    faces: list[int]

    @property
    def expected_doubles(self) -> float:
        return self.turns * DOUBLE

    @property
    def expected_pips(self) -> float:
        return self.turns * MEAN_PIPS

    @property
    def expected_longest(self) -> float:
        return expected_longest_run(self.turns)

    @property
    def doubles_chance(self) -> float:
        return chance_of_doubles(self.turns, self.doubles)

    @property
    def run_chance(self) -> float:
        return chance_of_run(self.turns, self.longest_doubles)

    @property
    def doubles_rarity(self) -> Message:
        """How rare the count is, on the side of the average that it fell."""
        if self.doubles < self.expected_doubles:
            return rarity("luck.fewer", chance_of_few_doubles(self.turns, self.doubles))
        return rarity("luck.more", self.doubles_chance)

    @property
    def run_rarity(self) -> Message:
        return rarity("luck.run", self.run_chance, length=self.longest_doubles)

    doubles_said, run_said = doubles_rarity, run_rarity  # as operators' copies of the reply's templates call them

    def in_words(self, chance: float) -> str:
        return one_in(chance, "player" if self.seat else "match")

    def to_json(self) -> Json:
        return {
            "seat": self.seat,
            "turns": self.turns,
            "doubles": self.doubles,
            "expectedDoubles": self.expected_doubles,
            "chanceOfAtLeastDoubles": self.doubles_chance,
            "chanceOfAtMostDoubles": chance_of_few_doubles(self.turns, self.doubles),
            "pips": self.pips,
            "expectedPips": self.expected_pips,
            "longestDoubles": self.longest_doubles,
            "expectedLongestDoubles": self.expected_longest,
            "chanceOfAtLeastLongestDoubles": self.run_chance,
            "faces": self.faces,
        }


@dataclass(frozen=True)
class Luck:
    seats: list[SeatLuck]
    pip_lead: list[int]  # seat 1's pips less seat 2's, after each turn; empty without seats
    record: Record

    @property
    def faces(self) -> list[tuple[int, tuple[int, ...]]]:
        """Each face, with how often it came up for each seat."""
        return list(enumerate(zip(*(seat.faces for seat in self.seats), strict=True), 1))

    @property
    def obstacle(self) -> Obstacle | None:
        """What keeps luck from being measured from the moves."""
        return obstacle_to(self.record)

    @property
    def has_engine(self) -> bool:
        return not engine.obstacle()

    def situation_at(self, n: int) -> Situation | None:
        return situation_at(self.record, n)

    def to_json(self) -> Json:
        faces = [sum(counts) for _, counts in self.faces]
        return {"seats": [seat.to_json() for seat in self.seats], "faces": faces}


def luck_of(record: Record) -> Luck | None:
    if not record.ended:
        return None
    turns_of: dict[int | None, list[Dice]] = {1: [], 2: [], None: []}
    lead, pip_lead = 0, []
    for _, _, seat, dice, kind in record.rolls:
        if kind == "turn":  # a played opening is never a double, so openings would bend the figures
            turns_of[seat].append(dice)
            if seat:
                lead += PIPS[dice] if seat == 1 else -PIPS[dice]
                pip_lead.append(lead)
    if pip_lead:
        return Luck([_seat_luck(seat, turns_of[seat]) for seat in (1, 2)], pip_lead, record)
    return Luck([_seat_luck(None, turns_of[None])], [], record) if turns_of[None] else None


def _seat_luck(seat: int | None, rolls: list[Dice]) -> SeatLuck:
    runs = [len(list(run)) for doubled, run in groupby(rolls, is_double) if doubled]
    faces = list(chain.from_iterable(rolls))
    pips = sum(PIPS[dice] for dice in rolls)
    return SeatLuck(seat, len(rolls), sum(runs), pips, max(runs, default=0), [faces.count(face) for face in FACES])
