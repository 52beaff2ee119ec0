"""Finds the roll that the player remembers. Only a link or the agent cites one: the message merely suggests."""

import re
from typing import Literal

from fairpage.core.record import Record, Roll
from fairpage.desk.cases import Case
from fairpage.desk.message.rollquery import games_in, read_roll_query, rolls_in
from fairpage.desk.message.vocabulary import OPPONENT
from fairpage.desk.worksheet import Worksheet
from fairpage.names import is_named

RollStatus = Literal["none", "cited", "doubtful", "absent", "unread"]  # unread: the agent's words name no roll


def find_rolls(cases: list[Case], prose: str, sheet: Worksheet) -> RollStatus:
    """Sets each case's cited and offered rolls."""
    records = {case: case.report.record for case in cases if case.report and case.report.record.rolls}
    asked = {case: _asked_for(sheet.roll_words, record) for case, record in records.items()}
    hits = [(case.label, roll.n) for case, rolls in asked.items() for roll in rolls or []]
    linked = [(case.label, link.roll) for case in records for link in case.links if link.roll is not None]
    cited = dict.fromkeys(linked, not sheet.roll_words) | dict.fromkeys(hits, len(hits) == 1) | sheet.chosen_rolls
    recalled = rolls_in(prose)
    for case, record in records.items():
        case.rolls = [roll for roll in record.rolls if cited.get((case.label, roll.n))]
        fitting = _asked_for(" ".join(sheet.finder.values()), record)
        if fitting is None:
            fitting = [roll for roll in record.rolls if (case.label, roll.n) in cited]
            fitting += [roll for query in recalled if not sheet.roll_words for roll in record.rolls if query.fits(roll)]
        case.offered = _likeliest_first([roll for roll in fitting if roll not in case.rolls], prose, record)
    if any(case.rolls for case in cases):
        return "cited"
    if sheet.roll_words and records and not hits:
        return "absent" if [] in asked.values() else "unread"
    return "doubtful" if hits or (records and recalled) else "none"


def _asked_for(words: str, record: Record) -> list[Roll] | None:
    """The rolls that fit the agent's words, or None if those name nothing."""
    seats = _seats_named(words, record)
    if not (query := read_roll_query(words, record, seats.pop() if len(seats) == 1 else None)):
        return None
    # A record that gives no games cannot be asked for one.
    return list(filter((query._replace(game=None) if record.games_assumed else query).fits, record.rolls))


def _likeliest_first(rolls: list[Roll], prose: str, record: Record) -> list[Roll]:
    if not rolls:
        return []
    games, seats = games_in(prose, record), _seats_named(prose, record)
    if re.search(rf"(?<![a-z])(?:{OPPONENT})(?![a-z])", prose, re.IGNORECASE):
        seats = set(record.bots) or seats
    return sorted(dict.fromkeys(rolls), key=lambda roll: (roll.game not in games, roll.seat not in seats))


def _seats_named(words: str, record: Record) -> set[int]:
    """The seats whose player the words name. A name fits its mask, which confirms no more of it than the mask shows."""
    names = set(re.findall(r"\w+", words[:2000]))
    return {seat for seat in (1, 2) if any(is_named(record, seat, name) for name in names)}
