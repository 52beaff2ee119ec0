"""Whose a match is. Where ids are counted up, every number is somebody's."""

from collections.abc import Collection

from fairpage.desk.cases import Case
from fairpage.desk.message.mentions import Rank
from fairpage.matchfiles.comparison import fit
from fairpage.matchfiles.games import FileMatch
from fairpage.matchfiles.pairing import CONCLUSIVE_ROLLS
from fairpage.names import ALREADY_MASKED, is_named


def players_own(asked: list[Case], history: Collection[str]) -> list[Case]:
    """Those that are certainly the player's. Of the other numbers it marks those that names cannot rule out."""
    numbers = [case for case in asked if case.rank == Rank.NUMBER and not case.unknown]
    certain = [case for case in asked if case.rank < Rank.NUMBER or (case in numbers and case.label in history)]
    known = {name for case in certain if case.exists for name in _people(case)}
    for case in numbers:
        people = _people(case)
        if case in certain:
            continue
        if any(name and not ALREADY_MASKED.fullmatch(name) for name in people & known):
            certain.append(case)
        elif people and known and not history:
            case.undecided = bool(people & known) or None in people | known
    return [case for case in asked if case in certain]


def header_fits(match: FileMatch, case: Case) -> bool:
    """Whether the id in a file's header means this match, by the first rolls or a person. Other sites count up too."""
    if not case.report:
        return not case.unknown
    record = case.report.record
    people = [seat for seat in (1, 2) if seat not in record.bots]
    named = any(is_named(record, seat, name) for seat in people for name in match.names or ())
    return named or fit(record, match) >= CONCLUSIVE_ROLLS


def _people(case: Case) -> set[str | None]:
    """The names of those who played and are no bots, with None for a name that is missing."""
    if not case.report:
        return {None}
    record = case.report.record
    return {record.given_name(seat) for seat in ((1,) if record.is_mines else (1, 2)) if seat not in record.bots}
