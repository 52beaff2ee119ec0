"""Finds the roll that the player remembers. Where there is doubt, the agent gets the candidates and none is cited."""

import re
from collections.abc import Mapping
from typing import Literal

from fairpage.core.record import Record, Roll
from fairpage.desk.cases import Case
from fairpage.desk.message.rollquery import Recollection, RollQuery, read_roll_query
from fairpage.names import is_named

Fate = Literal["none", "cited", "doubtful", "absent", "unread"]  # unread: the agent's words name no roll


def find_rolls(
    cases: list[Case],
    recalled: Recollection,
    words: str,
    linked: set[tuple[str, int]],
    chosen: Mapping[tuple[str, int], bool],
) -> Fate:
    """Sets each case's rolls. The agent's words outrank the message. `linked` and `chosen` go by match and roll."""
    fits: dict[Case, list[Roll]] = {}
    asked = False
    for case in cases:
        if case.report and case.report.record.rolls:
            record = case.report.record
            queries = _from_agent(words, record) if words else recalled.queries(record)
            fits[case] = _fitting(record, queries)
            asked |= bool(queries)
    count = sum(map(len, fits.values()))
    certain = count == 1 and bool(words or recalled.clear)
    for case, rolls in fits.items():
        cited = {n: not words for label, n in linked if label == case.label} | {
            roll.n: True for roll in rolls if certain
        }
        cited |= {n: wanted for (label, n), wanted in chosen.items() if label == case.label}
        named = [roll for roll in case.report.record.rolls if roll.n in cited] if case.report and cited else []
        case.rolls = [roll for roll in named if cited[roll.n]]
        others = [roll for roll in dict.fromkeys([*named, *rolls]) if not cited.get(roll.n)]
        case.offered = sorted(others, key=lambda roll: (roll.game not in recalled.numbers, roll.n))
    if any(case.rolls for case in cases):
        return "cited"
    if not asked:
        return "unread" if words and fits else "none"
    if count:
        return "doubtful"
    return "absent" if words or recalled.clear else "none"


def _from_agent(words: str, record: Record) -> list[RollQuery]:
    """Reads the agent's words. A name fits its mask, which confirms no more of it than the mask shows."""
    names = [re.sub("['\u2019]s$", "", word) for word in words.split()]
    seats = [seat for seat in (1, 2) if any(is_named(record, seat, name) for name in names)]
    query = read_roll_query(words, record, seats[0] if len(seats) == 1 else None)
    return [query] if query else []


def _fitting(record: Record, queries: list[RollQuery]) -> list[Roll]:
    # A record that gives no games cannot be asked for one.
    queries = [query._replace(game=None) if record.games_assumed else query for query in queries]
    return sorted({roll for query in queries for roll in filter(query.fits, record.rolls)})
