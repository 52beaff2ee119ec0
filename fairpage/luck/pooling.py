"""Decides whose luck is totalled, and which matches count."""

from collections.abc import Sequence
from operator import eq

from fairpage.luck.matches import IDENTIFYING_ROLLS, Match
from fairpage.luck.measure import Measure
from fairpage.luck.totals import Measured, Missing, Row, Totals
from fairpage.names import masked


def totals_of(outcomes: Sequence[Measured | Missing], player: str | None = None, run: bool = False) -> Totals:
    found = [outcome for outcome in outcomes if isinstance(outcome, Measured)]
    player = _player_among([match.names for match, _ in found if match.obstacle != "mines"], player)
    originals = iter(_originals(found))
    live = [match for match, _ in found if match.obstacle == "live"]
    listed: list[Row | Missing] = []
    for outcome in outcomes:
        if isinstance(outcome, Missing):
            listed.append(outcome)
            continue
        (match, measure), original = outcome, next(originals)
        if not match.match_id and any(_begin_alike(match, other) for other in live):  # a file saved in mid-match
            match, measure = match._replace(obstacle="live"), Measure()
        listed.append(Row(match, measure, _seat_of(player, match.names), original))
    return Totals(player, listed, run)


def _begin_alike(one: Match, other: Match) -> bool:
    """Whether the first rolls are the same, as far as both go."""
    return bool(other.beginning) and all(map(eq, one.beginning, other.beginning))


def _seat_of(player: str | None, names: tuple[str, str]) -> int | None:
    if player in names:
        return names.index(player) + 1
    folded = [name.strip().casefold() for name in names]
    for wanted in (player.strip().casefold(), masked(player).casefold()) if player else ():  # as the site may serve it
        if wanted in folded:
            return folded.index(wanted) + 1
    return None


def _player_among(pairs: list[tuple[str, str]], asked: str | None) -> str | None:
    if asked:  # the longest spelling, since a masked name fits no file
        return max((names[seat - 1] for names in pairs if (seat := _seat_of(asked, names))), key=len, default=asked)
    if not pairs:
        return None
    in_all = [name for name in pairs[0] if all(_seat_of(name, names) for names in pairs)]
    return in_all[0] if in_all else pairs[0][0]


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
