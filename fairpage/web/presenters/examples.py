"""The worked examples of the protocol page, dealt by the real code from a seed that is public."""

from functools import cache
from typing import NamedTuple

from fairpage.core.reader import parse_record
from fairpage.core.record import Record
from fairpage.core.schemes import DEFAULT_SCHEME, SCHEMES
from fairpage.dealer import Dealer
from fairpage.demo.chains import Table
from fairpage.demo.seeds import demo_seed
from fairpage.web.presenters.working import MinesWorking, RollWorking, working_of_mines, working_of_roll

ROLLS_TRIED = 200


class Example(NamedTuple):
    record: Record
    working: RollWorking | MinesWorking | None
    n: int = 1


@cache
def example_for(name: str, first_roll: int) -> Example:
    """A roll that passes over a number, if the scheme has one soon. No working for a scheme that `Dealer` lacks."""
    scheme = SCHEMES[name]
    if scheme.has_chains:
        record = parse_record(Table("example", [2]).ended())
        return Example(record, working_of_roll(record, 3), 3)
    if not scheme.reveals:
        return Example(Record(scheme, "playing"), None)
    dealer = Dealer("example", scheme=name, first_roll=first_roll, mine_count=3, server_seed=demo_seed("example"))
    for seat, seed in enumerate(["5f1c"] if scheme.deals_mines else ["5f1c", "90ab"], 1):
        dealer.set_client_seed(seat, seed)
    dealer.reveal()
    record = parse_record(dealer.record())
    if scheme.deals_mines:
        return Example(record, working_of_mines(record))
    examples = [Example(record, working_of_roll(record, n), n) for n in range(record.first_roll, ROLLS_TRIED)]
    return next(filter(_passes_over_a_number, examples), examples[0])


def walk_scheme(names: tuple[str, ...]) -> str:
    """The scheme of the walk-through: the first of these that deals dice from a revealed seed, or else the default."""
    return next((name for name in names if SCHEMES[name].reveals and not SCHEMES[name].deals_mines), DEFAULT_SCHEME)


def _passes_over_a_number(example: Example) -> bool:
    return isinstance(example.working, RollWorking) and len(example.working.steps[0].draws) > 2
