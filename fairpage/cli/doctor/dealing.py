"""What all the matches that were read show of the game's dealer. Each slip is named once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from fairpage.backend.client import Answer
from fairpage.cli.doctor.dice import dice_slips, passes_over_a_byte
from fairpage.cli.doctor.lines import FIX, NOTE, OK, Line, Slip, line
from fairpage.cli.doctor.moves import Replayed, replay_moves
from fairpage.core.fields import Fields
from fairpage.core.record import Record
from fairpage.core.schemes import Scheme
from fairpage.core.schemes.hmac_dice import HmacDice
from fairpage.words.tables import message

Read = Sequence[tuple[Record, Answer]]
# The reader holds the id and the first roll's number to the site's own, so those cannot change.
TERMS = ("scheme", "nonce", "mineCount", "tiles")


def check_dealing(read: Read) -> Iterator[Line]:
    records = [record for record, _ in read]
    replays = [(record, replay_moves(record)) for record in records]
    slipped: dict[Slip, list[str | None]] = defaultdict(list)
    for record, replayed in replays:
        for found in [*dice_slips(record), replayed.slip]:
            if found:
                slipped[found].append(record.match_id)
    for found, ids in slipped.items():
        yield line(FIX, "slipped", code=found.code, advice=found.advice, match=ids[0], count=len(ids))
    yield from _check_bytes(records)
    yield from _check_moves(replays)
    yield from _check_empty_seats(records)
    yield from _check_terms(read)


def _check_bytes(records: Sequence[Record]) -> Iterator[Line]:
    dealt = [record for record in records if record.has_seeds and _may_pass_over(record.rules)]
    if dealt and not any(map(passes_over_a_byte, dealt)):
        yield line(NOTE, "bytes-untried")


def _may_pass_over(rules: Scheme) -> bool:
    return isinstance(rules, HmacDice) and rules.usable_below < 256**rules.number_size


def _check_moves(replays: Sequence[tuple[Record, Replayed]]) -> Iterator[Line]:
    rolls, lost = sum(one.rolls for _, one in replays), sum(one.lost for _, one in replays)
    if lost:
        yield line(NOTE, "moves.lost", lost=lost, count=rolls)
    elif rolls:
        yield line(OK, "moves.played", count=rolls)
    unexplained = [(record, gap) for record, replayed in replays if not replayed.slip for gap in replayed.gaps]
    for record, gap in {gap.reason: (record, gap) for record, gap in reversed(unexplained)}.values():
        cause = message(f"doctor.gap.{gap.reason}", move=ascii(gap.text))
        yield line(NOTE, "moves.stopped", match=record.match_id, n=gap.n, cause=cause)


def _check_empty_seats(records: Sequence[Record]) -> Iterator[Line]:
    """Notes a colon beside a bot's empty seat, which does no harm while the record states it."""
    for record in records:
        if seat := record.seedless_seat:
            used = ":".join(player.client_seed or "" for player in record.players)
            if seat in record.bots and record.client_seed == used:
                yield line(NOTE, "stated-colon", match=record.match_id, used=":B" if seat == 1 else "A:")
                return


def _check_terms(read: Read) -> Iterator[Line]:
    """Names a term that an ended match states, and no live one of its kind."""
    for term, is_mines in product(TERMS, (False, True)):
        alike = [(record, Fields(answer.adapted).has(term)) for record, answer in read if record.is_mines == is_mines]
        live = [record for record, _ in alike if not record.ended]
        stating = [record for record, stated in alike if stated and term in record.terms]
        if live and stating and all(record.ended for record in stating):
            other = [record for record in stating if record.terms[term] != live[0].terms.get(term)]
            level, name = (FIX, "term.late") if other else (NOTE, "term.late-default")
            yield line(level, name, term=term, live=live[0].match_id, ended=(other or stating)[0].match_id)
