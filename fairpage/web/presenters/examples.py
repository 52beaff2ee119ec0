"""The worked examples of the protocol page, dealt by the real code from a seed that is public."""

from functools import cache
from itertools import count
from typing import NamedTuple

from fairpage.core.reader import parse_record
from fairpage.core.record import Record
from fairpage.core.schemes import DICE_BYTES, MINES
from fairpage.core.schemes.hmac_dice import RollWorking
from fairpage.core.schemes.mines_shake256 import MinesWorking
from fairpage.core.verdict import mines_for
from fairpage.dealer import Dealer
from fairpage.demo.matches import demo_seed
from fairpage.web.presenters.rolls import working_of


class Example(NamedTuple):
    record: Record
    working: RollWorking | MinesWorking | None
    n: int = 1


@cache
def example_for(scheme: str, first_roll: int) -> Example:
    dealer = Dealer("example", scheme=scheme, first_roll=first_roll, mine_count=3, server_seed=demo_seed("example"))
    for seat, seed in enumerate(["5f1c"] if scheme == MINES else ["5f1c", "90ab"], 1):
        dealer.set_client_seed(seat, seed)
    key = dealer.reveal().encode()
    record = parse_record(dealer.record())
    if scheme == MINES:
        return Example(record, mines_for(record, key))
    examples = (Example(record, working_of(record, n), n) for n in count(record.first_roll))
    return next(filter(_passes_over_a_byte, examples) if scheme == DICE_BYTES else examples)


def _passes_over_a_byte(example: Example) -> bool:
    return isinstance(example.working, RollWorking) and len(example.working.steps[0].draws) > 2
