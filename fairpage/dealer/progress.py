"""How far a match has come, and so which roll may be dealt next."""

from dataclasses import dataclass

from fairpage.core.record import MAX_ROLLS, Dice, Roll
from fairpage.dealer.refusals import Refusal, check_number, check_seat


@dataclass
class Progress:
    """All that the next roll needs to know of the earlier ones."""

    dealt: int = 0  # how many rolls
    last: int = 0  # the last one's number
    game: int = 0
    tied: bool = False  # the game's opening is not yet decided
    seated: bool | None = None  # whether turns name their seat, once there has been one

    def opens(self, game: int) -> bool:
        """Whether the next roll, in this game, is part of an opening, if the scheme has those."""
        return self.tied or game != self.game

    def check(self, game: int, seat: int | None, has_openings: bool) -> None:
        """Refuses a next roll that does not follow, or that would leave the record unverifiable."""
        check_number(game, "A game's number")
        if seat is not None:
            check_seat(seat)
        if self.dealt >= MAX_ROLLS:
            raise Refusal("too-many-rolls", f"A record holds at most {MAX_ROLLS} rolls.")
        current = self.game if has_openings else self.game or 1
        if game < 1 or game not in (current, current + (not self.tied)):
            raise Refusal("out-of-order", "Games are played in order, from 1.")
        if has_openings and self.opens(game):
            if seat is not None:
                raise Refusal("out-of-order", "This roll opens a game, so its dice decide the seat. Give none.")
        elif self.seated not in (None, seat is not None):
            raise Refusal("out-of-order", "Give a seat for every turn or for none, or the record cannot be verified.")

    def next_roll(self, n: int, game: int, seat: int | None, dice: Dice, has_openings: bool) -> Roll:
        if not (has_openings and self.opens(game)):
            return Roll(n, game, seat, dice, "turn")
        if dice[0] == dice[1]:
            return Roll(n, game, None, dice, "tie")
        return Roll(n, game, 1 if dice[0] > dice[1] else 2, dice, "opening")

    def add(self, roll: Roll) -> None:
        self.dealt, self.last, self.game, self.tied = self.dealt + 1, roll.n, roll.game, roll.kind == "tie"
        if roll.kind == "turn":
            self.seated = roll.seat is not None
