"""Decides which matches count towards one player's totals."""

from collections.abc import Mapping, Sequence
from operator import eq

from fairpage.luck.history import History
from fairpage.luck.matches import IDENTIFYING_ROLLS, Match
from fairpage.luck.measure import Measure
from fairpage.luck.seats import UNNAMED, commonest_name, players_among, seat_of, with_distinct_names
from fairpage.luck.totals import Measured, Missing, Row, Totals

FEWEST_OF_A_LATER_GAME = 3  # rolls, to know a live match's file by

Outcomes = Sequence[Measured | Missing]


def totals_of(
    outcomes: Outcomes, players: Sequence[str] = (), run: bool = False, seats: Mapping[str, int] | None = None
) -> Totals:
    """Totals matches that a visitor chose. `players` are one person's names, and `seats` go by a match's label."""
    matches = [with_distinct_names(outcome.match) for outcome in outcomes if isinstance(outcome, Measured)]
    players = players_among([match for match in matches if match.obstacle != "mines"], players)
    return Totals(tuple(players), _listed(outcomes, players, seats or {}), run)


def totals_of_history(outcomes: Outcomes, history: History) -> Totals:
    listed = _listed(outcomes, (), history.seats)
    name = commonest_name([(row.match, row.seat) for row in listed if isinstance(row, Row) and row.seat])
    return Totals((name,) if name else (), listed, True, history)


def _listed(outcomes: Outcomes, players: Sequence[str], seats: Mapping[str, int]) -> list[Row | Missing]:
    found = [outcome for outcome in outcomes if isinstance(outcome, Measured)]
    live = [match for match, _ in found if match.match_id and match.obstacle == "live"]
    originals = iter(_originals(found))
    listed: list[Row | Missing] = []
    for outcome in outcomes:
        if isinstance(outcome, Missing):
            listed.append(outcome)
            continue
        match, measure = outcome
        if not match.match_id and any(_is_file_of(match, other) for other in live):
            match, measure = match._replace(obstacle="live"), Measure()
        match = with_distinct_names(match)
        listed.append(Row(match, measure, seats.get(match.label) or seat_of(players, match.names), next(originals)))
    return listed


def _is_file_of(file: Match, live: Match) -> bool:
    """Whether a file may have been saved in the middle of this match."""
    if file.header_id == live.match_id:
        return True
    if not live.beginning:  # a backend need not list rolls before the end
        return not file.winner and all(name in UNNAMED or _has_name(file, name) for name in live.names)
    later = [rolls for rolls in live.game_beginnings if len(rolls) >= FEWEST_OF_A_LATER_GAME]
    return any(all(map(eq, file.beginning, rolls)) for rolls in (live.beginning, *later))


def _has_name(file: Match, served: str) -> bool:
    return any(seat_of([name], (served, "")) == 1 for name in file.names)


def _originals(found: list[Measured]) -> list[Match | None]:
    """Gives each match the copy that counts in its place, if any. Counting both would double its luck."""

    def rank(index: int) -> tuple[bool, int, bool]:
        match, measure = found[index]
        return match.obstacle != "live", -len(measure.rolls), match.match_id is None

    originals: list[Match | None] = [None] * len(found)
    kept: dict[object, Match] = {}
    for index in sorted(range(len(found)), key=rank):
        match = found[index].match
        identifying = len(match.beginning) == IDENTIFYING_ROLLS
        key = match.beginning if identifying else (match.beginning, match.names, match.match_id or match.source)
        first = kept.setdefault(key, match) if match.beginning else match
        two_ids = first.match_id and match.match_id and first.match_id != match.match_id
        originals[index] = None if first is match or two_ids else first
    return originals
