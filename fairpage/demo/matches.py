"""The demo matches. Their seeds follow from their ids, so every start and every worker deals the same ones."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from fairpage.core.messages import Json
from fairpage.core.schemes import DEFAULT_SCHEME, SCHEMES
from fairpage.dealer import Dealer

NAMES = ("White", "Black")
BACKGROUND_MATCHES = 300
MOVES_FILE = Path(__file__).with_name("moves.txt")  # written by `python -m tests.luck.demo_moves`


def demo_seed(label: str) -> str:
    return hashlib.sha256(f"fairpage demo: {label}".encode()).hexdigest()


def play(match_id: str, games: Sequence[int], scheme: str = DEFAULT_SCHEME, seed_label: str | None = None) -> Dealer:
    """A live match with so many turns in each game."""
    dealer = Dealer(match_id, scheme=scheme, names=NAMES, server_seed=demo_seed(seed_label or match_id))
    for seat in (1, 2):
        dealer.set_client_seed(seat, demo_seed(f"{match_id} seat {seat}")[:16])
    for game, turns in enumerate(games, 1):
        seat = (dealer.opening(game)[-1].seat if SCHEMES[scheme].has_openings else None) or 2
        for _ in range(turns):
            seat = 3 - seat
            dealer.roll(dealer.next_n, seat, game=game)
    return dealer


def revealed(dealer: Dealer, abandoned: bool = False) -> Json:
    dealer.reveal(abandoned=abandoned)
    return dealer.record()


def _altered_roll() -> Json:
    record = revealed(play("altered-roll", (44, 38)))
    next(roll for roll in record["rolls"][16:] if roll["dice"] != [6, 6])["dice"] = [6, 6]
    return record


def _swapped_seed() -> Json:
    promised = play("swapped-seed", ()).commitment
    return revealed(play("swapped-seed", (41, 47), seed_label="another seed")) | {"commitment": promised}


def _skipped_rolls() -> Json:
    record = revealed(play("skipped-rolls", (52, 36)))
    del record["rolls"][20:22]
    return record


def _mines() -> Json:
    dealer = Dealer(
        "mines", scheme="mines-shake256", names=["Player"], nonce=7, mine_count=5, server_seed=demo_seed("mines")
    )
    dealer.set_client_seed(1, demo_seed("mines seat 1")[:16])
    dealer.mines()
    return revealed(dealer)


def _background(number: int) -> Json:
    return revealed(play(f"demo-{number}", (30 + number % 29,)), abandoned=number % 37 == 0)


@cache
def _stored_moves() -> dict[str, str]:
    return dict(line.split(":") for line in MOVES_FILE.read_text("ascii").splitlines())


def _with_moves(match_id: str) -> Json:
    record = DICE_ALONE[match_id]()
    if moves := _stored_moves().get(match_id):
        for roll, move in zip((roll for roll in record["rolls"] if "seat" in roll), moves.split(","), strict=True):
            roll["move"] = move
    return record


DICE_ALONE: dict[str, Callable[[], Json]] = {
    "abc123": lambda: revealed(play("abc123", (47, 52, 41, 55), seed_label="abc123 25")),
    "altered-roll": _altered_roll,
    "swapped-seed": _swapped_seed,
    "skipped-rolls": _skipped_rolls,
    "withheld-seed": lambda: play("withheld-seed", (33,)).record() | {"status": "abandoned"},
    "live": lambda: play("live", (45, 12)).record(),
    "uint32": lambda: revealed(play("uint32", (43, 50), "dice-uint32")),
    "mines": _mines,
    "reused-seed-1": lambda: revealed(play("reused-seed-1", (40,), seed_label="reused")),
    "reused-seed-2": lambda: revealed(play("reused-seed-2", (46,), seed_label="reused")),
    **{f"demo-{number}": partial(_background, number) for number in range(1, BACKGROUND_MATCHES + 1)},
}
MATCHES: dict[str, Callable[[], Json]] = {match_id: partial(_with_moves, match_id) for match_id in DICE_ALONE}
