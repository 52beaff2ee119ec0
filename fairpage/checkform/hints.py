"""Tries the usual slips on a failed record, and names those that would explain all of its failure."""

import math
import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from hashlib import shake_256
from typing import NamedTuple

from fairpage.core.messages import Json, Message
from fairpage.core.record import WHITE_SPACE, Dice, Record, Roller, lay_out_rolls
from fairpage.core.rolls import check_rolls
from fairpage.core.schemes import SCHEMES, mines_shake256
from fairpage.core.seeds import seeds_join
from fairpage.core.ties import numbered_past_ties
from fairpage.core.verdict import Result
from fairpage.words.tables import message

ENOUGH_OUTCOMES = 4
ENOUGH_BOARDS = 1000  # on a nearly full board, many mines match by chance
PROBE_ROLLS = 16


class Hint(NamedTuple):
    code: str

    @property
    def message(self) -> Message:
        return message(f"hints.{self.code}")

    def to_json(self) -> Json:
        return {"code": self.code, "message": str(self.message), "params": {}}


class Reading(NamedTuple):
    """The record as it would be without one slip."""

    code: str
    record: Record
    key: bytes
    explains_commitment: bool = False
    shift: int = 0
    long_stream: bool = False
    past_ties: bool = False  # the rolls take their numbers from this reading's dice


def hints_for(result: Result, typed: bool = False) -> list[Hint]:
    """The slips that would explain why the record fails. `typed` rolls had no numbers, and mines may be only some."""
    record, key = result.record, result.record.key
    # A record can add up and still contradict a receipt. No slip explains that.
    failures = {finding.code for finding in result.findings if finding.level == "fail"} - {"receipt-contradicted"}
    if failures and record.rules.has_chains:
        return [] if failures & {"commitment-mismatch", "chain-mismatch"} else _chain_hints(record)
    if key is None or not failures:
        return []
    bad_commitment = "commitment-mismatch" in result.codes
    rests_on_seeds = bad_commitment or "client-seed-mismatch" in result.codes
    found: list[str] = []
    for slips in (_server_seed_slips, _client_seed_slips, _id_slips, _counting_slips, _scheme_slips):
        for reading in slips(record, key):
            if (
                reading.code not in found
                and (reading.explains_commitment or not bad_commitment)
                and seeds_join(reading.record)
                and _outcomes_fit(reading, not rests_on_seeds, typed)
            ):
                found.append(reading.code)
    return [Hint(code) for code in found]


def _outcomes_fit(reading: Reading, need_evidence: bool, typed: bool) -> bool:
    record = reading.record
    if record.is_mines:
        return _mines_fit(reading, need_evidence, typed)
    if need_evidence and len(record.rolls) < ENOUGH_OUTCOMES:
        return False
    unshifted = record.rules.roller(record, reading.key)
    return _rolls_fit(record, lambda n: unshifted(n + reading.shift), typed or reading.past_ties)


def _rolls_fit(record: Record, roller: Roller, renumber: bool = False) -> bool:
    roll_at = cache(roller)
    # A wrong guess shows within a few rolls, so only a promising one costs a whole pass.
    for part in (replace(record, rolls=record.rolls[:PROBE_ROLLS]), record):
        findings, _ = check_rolls(numbered_past_ties(part, roll_at) if renumber else part, roll_at)
        if any(finding.level == "fail" for finding in findings):
            return False
    return True


def _chain_hints(record: Record) -> list[Hint]:
    """The slips in the formula that would explain the rolls of a record whose chains hold."""
    rules, match_id = record.rules, record.match_id or ""
    if len(record.rolls) < ENOUGH_OUTCOMES or not all(rules.seeds_for(record, roll.n) for roll in record.rolls):
        return []

    def roll_at(code: str, used_id: str, shift: int, n: int) -> Dice | None:
        if not (seeds := rules.seeds_for(record, n)):
            return None
        house, *seats = seeds
        key = bytes.fromhex(house) if code == "seed-as-bytes" else None
        return rules.dice_of(used_id, [house, *(seats[::-1] if code == "seeds-reversed" else seats)], n + shift, key)

    slips = [("seed-as-bytes", match_id, 0), ("seeds-reversed", match_id, 0)]
    slips += [("id-case", other, 0) for other in {match_id.lower(), match_id.upper()} - {match_id}]
    slips += [("off-by-one", match_id, shift) for shift in (-1, 1)]
    return [*dict.fromkeys(Hint(slip[0]) for slip in slips if _rolls_fit(record, partial(roll_at, *slip)))]


def _mines_fit(reading: Reading, need_evidence: bool, typed: bool) -> bool:
    record, recorded = reading.record, list(reading.record.mine_positions)
    if not recorded or record.mine_count is None:
        return not need_evidence
    if reading.long_stream:
        signature = mines_shake256.sign(reading.key, record.client_seed or "", record.nonce or 0)
        words = (word for (word,) in struct.iter_unpack(">I", shake_256(signature.encode()).digest(4096)))
        drawn = mines_shake256.place_mines(words, record.mine_count, record.tiles)
    else:
        drawn = record.rules.mines(replace(record, nonce=(record.nonce or 0) + reading.shift), reading.key)
    if typed and not need_evidence:
        return set(recorded) <= set(drawn)
    telling = len(drawn) >= ENOUGH_OUTCOMES and (
        drawn == recorded or math.comb(record.tiles, len(drawn)) >= ENOUGH_BOARDS
    )
    return sorted(drawn) == sorted(recorded) and (telling or not need_evidence)


def _respellings(seed: str) -> Iterator[tuple[str, str]]:
    bare = seed.strip(WHITE_SPACE)
    spaced = [("seed-whitespace", text) for text in (bare, bare + "\n", bare + "\r\n", bare + " ", " " + bare)]
    for code, text in [*spaced, ("seed-case", seed.lower()), ("seed-case", seed.upper())]:
        if text != seed:
            yield code, text


def _server_seed_slips(record: Record, key: bytes) -> Iterator[Reading]:
    seed, commit = key.decode(), record.rules.commit
    keys = [(code, text.encode()) for code, text in _respellings(seed)]
    if re.fullmatch("([0-9a-fA-F]{2})+", seed):
        keys.append(("seed-as-bytes", bytes.fromhex(seed)))
    for code, other in keys:
        # The slip may be in the commitment, in the outcomes, or in both.
        fits = commit(other) == record.commitment
        yield Reading(code, record, other, fits)
        if fits:
            yield Reading(code, record, key, fits)
    if record.commitment and commit(record.commitment.encode()) == seed.lower():
        yield Reading("fields-swapped", record, record.commitment.encode(), True)


def _client_seed_slips(record: Record, key: bytes) -> Iterator[Reading]:
    used, seeds = record.client_seed or "", record.player_seeds
    joined = ":".join(seeds) or used
    others = list(_respellings(joined))
    if len(parts := seeds or used.split(":")) == 2 and parts[0] != parts[1]:
        others.append(("seeds-reversed", f"{parts[1]}:{parts[0]}"))
    for code, other in others:
        if used in (joined, other):
            yield Reading(code, replace(record, client_seed=other, players=()), key)
        if used == other:
            yield Reading(code, replace(record, client_seed=joined), key)


def _id_slips(record: Record, key: bytes) -> Iterator[Reading]:
    if record.rules.uses_match_id and record.match_id:
        for other in {record.match_id.lower(), record.match_id.upper()} - {record.match_id}:
            yield Reading("id-case", replace(record, match_id=other), key)


def _counting_slips(record: Record, key: bytes) -> Iterator[Reading]:
    for shift in (-1, 1):
        yield Reading("off-by-one", record, key, shift=shift)
    if record.rolls and (first := record.rolls[0].n) != record.first_roll and first in (0, 1):
        for shift in (-1, 0, 1):
            yield Reading("off-by-one", replace(record, first_roll=first), key, shift=shift)
    if record.mine_positions and min(record.mine_positions) > 0:
        from_zero = tuple(tile - 1 for tile in record.mine_positions)
        yield Reading("mines-from-one", replace(record, mine_positions=from_zero), key)
    if record.rules.has_openings and all(roll.n == n for n, roll in enumerate(record.rolls, record.first_roll)):
        yield Reading("ties-not-numbered", record, key, past_ties=True)


def _scheme_slips(record: Record, key: bytes) -> Iterator[Reading]:
    if any(other.commit(key) == record.commitment != record.rules.commit(key) for other in SCHEMES.values()):
        yield Reading("other-scheme", record, key, True)
    if record.is_mines:
        yield Reading("mines-long-stream", record, key, long_stream=True)
        return
    for other in SCHEMES.values():
        comparable = other.reveals and not other.deals_mines and other != record.rules
        if comparable and (record.match_id is not None or not other.uses_match_id):
            rolls = lay_out_rolls(other, (roll[:4] for roll in record.rolls))
            yield Reading("other-scheme", replace(record, rules=other, rolls=rolls), key)
