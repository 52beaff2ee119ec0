"""Decides whose luck is totalled, and on which seat they sat in each match."""

import re
from collections import Counter
from collections.abc import Sequence

from fairpage.luck.matches import Match
from fairpage.names import masked

UNNAMED = ("Seat 1", "Seat 2")
# A file does not say who is a bot. This only decides whose luck is shown first.
BOT_NAME = re.compile(r"Bot\b|(?i:(?<![a-z])(?:bot|robot?|computer|gnu ?(?:bg|backgammon)|xg|bgblitz)(?![a-z]))")


def with_distinct_names(match: Match) -> Match:
    """Calls two players of one name, or of one mask, after their seats."""
    return match._replace(names=UNNAMED) if _folded(match.names[0]) == _folded(match.names[1]) else match


def lacks_a_name(match: Match) -> bool:
    return any(name in UNNAMED for name in match.names)


def seat_of(players: Sequence[str], names: tuple[str, str]) -> int | None:
    """The one seat that has any of these names, or its mask. The closest spelling decides."""
    folded = [*map(_folded, names)]
    for served, wanted in (
        (names, players),
        (folded, [*map(_folded, players)]),
        (folded, [_folded(masked(player)) for player in players]),
    ):
        if seats := [seat for seat, name in enumerate(served, 1) if name in wanted]:
            return seats[0] if len(seats) == 1 else None
    return None


def ranked_names(matches: Sequence[Match]) -> list[str]:
    """Everybody who has a name, the commonest first."""
    names = [name for match in matches for name in match.names if name not in UNNAMED]
    spellings = {_folded(name): name for name in reversed(names)}
    played = {name: sum(bool(seat_of([name], match.names)) for match in matches) for name in spellings.values()}
    in_order = dict.fromkeys(spellings[_folded(name)] for name in names)
    return sorted(in_order, key=lambda name: -played[name])


def players_among(matches: Sequence[Match], asked: Sequence[str]) -> tuple[str, ...]:
    """The player's names as the matches spell them. With none asked for, the likeliest."""
    if asked:
        return tuple(dict.fromkeys(_longest_spelling(name, matches) for name in asked))
    if len(matches) == 1 and lacks_a_name(matches[0]):  # one match shows both sides anyway
        return (matches[0].names[1 in matches[0].bots],)
    bots = {match.names[seat - 1] for match in matches for seat in match.bots}
    people_first = sorted(ranked_names(matches), key=lambda name: name in bots or bool(BOT_NAME.search(name)))
    return tuple(_longest_spelling(name, matches) for name in people_first[:1])


def commonest_name(seated: Sequence[tuple[Match, int]]) -> str | None:
    """The commonest name on these seats."""
    names = Counter(name for match, seat in seated if (name := match.names[seat - 1]) not in UNNAMED)
    return names.most_common(1)[0][0] if names else None


def _longest_spelling(name: str, matches: Sequence[Match]) -> str:
    """The fullest form of the name in these matches, since a masked one would fit no file."""
    spellings = (match.names[seat - 1] for match in matches if (seat := seat_of([name], match.names)))
    return max(spellings, key=len, default=name)


def _folded(name: str) -> str:
    return name.strip().casefold()
