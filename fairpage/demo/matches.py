"""The demo matches. Their seeds follow from their ids, so every start and every worker deals the same ones."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from fairpage.core.messages import Json
from fairpage.core.schemes import DEFAULT_SCHEME, SCHEMES
from fairpage.dealer import Dealer
from fairpage.demo.chains import Table
from fairpage.demo.seeds import demo_seed

NAMES = ("White", "Black")
BACKGROUND_MATCHES = 300
AGAINST_THE_BOT = range(201, 249)  # the background matches that make up White's history
MOVES_FILE = Path(__file__).with_name("moves.txt")  # written by `python -m tests.luck.demo_moves`
BOT_LUCK_FILE = MOVES_FILE.with_name("bot-luck.txt")  # likewise: each match's lead, variance, rolls and winner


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


def _with_altered_roll(record: Json) -> Json:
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


def _against_a_bot() -> Table:
    return Table("chain-bot", (48, 43), bot=True)


def _with_another_device() -> Table:
    return Table("chain-device", (46, 51), changes={31: 1})


@cache
def demo_copies() -> dict[str, str]:
    """The first seat's copy, as a link's fragment, of the matches that are linked with one."""
    return {"chain-bot": _against_a_bot().copy(), "chain-device": _with_another_device().copy()}


def _background(number: int) -> Json:
    match_id = f"demo-{number}"
    record = revealed(play(match_id, (30 + number % 29,)), abandoned=number % 37 == 0)
    if number in AGAINST_THE_BOT:
        record["players"][1] |= {"name": "Robo", "bot": True}
        if figures := stored_bot_luck().get(match_id):
            record["winner"] = int(figures[-1])
    return record


@cache
def stored_bot_luck() -> dict[str, list[str]]:
    return {match_id: rest for match_id, *rest in map(str.split, BOT_LUCK_FILE.read_text("ascii").splitlines())}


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
    "altered-roll": lambda: _with_altered_roll(revealed(play("altered-roll", (44, 38)))),
    "swapped-seed": _swapped_seed,
    "skipped-rolls": _skipped_rolls,
    "withheld-seed": lambda: play("withheld-seed", (33,)).record() | {"status": "abandoned"},
    "live": lambda: play("live", (45, 12)).record(),
    "uint32": lambda: revealed(play("uint32", (43, 50), "dice-uint32")),
    "mines": _mines,
    "reused-seed-1": lambda: revealed(play("reused-seed-1", (40,), seed_label="reused")),
    "reused-seed-2": lambda: revealed(play("reused-seed-2", (46,), seed_label="reused")),
    "chain-bot": lambda: _against_a_bot().ended(),
    "chain-device": lambda: _with_another_device().ended(),
    "chain-live": lambda: Table("chain-live", (44, 15)).dealer.record(),
    "chain-altered": lambda: _with_altered_roll(Table("chain-altered", (45,)).ended()),
    **{f"demo-{number}": partial(_background, number) for number in range(1, BACKGROUND_MATCHES + 1)},
}
MATCHES: dict[str, Callable[[], Json]] = {match_id: partial(_with_moves, match_id) for match_id in DICE_ALONE}
HISTORIES = {"demo": [f"demo-{number}" for number in reversed(AGAINST_THE_BOT)]}  # a real key is drawn at random
