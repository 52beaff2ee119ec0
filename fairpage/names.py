"""Players' names as the site serves them: shown, masked or hidden."""

import re
from dataclasses import replace

from fairpage.core.record import WHITE_SPACE, Record

ALREADY_MASKED = re.compile("(.{0,2})…(.{0,2})", re.DOTALL)


def with_names(record: Record, treatment: str) -> Record:
    """`treatment` is the setting FAIRPAGE_NAMES."""
    if treatment == "show":
        return record
    served = (masked(player.name) if player.name and treatment == "mask" else None for player in record.players)
    players = tuple(player._replace(name=name) for player, name in zip(record.players, served, strict=True))
    return replace(record, players=players)


def masked(name: str) -> str:
    """Two letters from each end at most, and never more than half of the name."""
    name = name.strip(WHITE_SPACE)
    if not name or ALREADY_MASKED.fullmatch(name):
        return name
    kept = min(2, len(name) // 4)
    return f"{name[:kept]}…{name[len(name) - kept :]}" if kept else f"{name[: len(name) // 2]}…"


def is_named(record: Record, seat: int, name: str) -> bool:
    """Whether a name that somebody brought fits that seat's, which may be masked."""
    served = (record.given_name(seat) or "").strip(WHITE_SPACE).casefold()
    return bool(served) and served in (name.strip(WHITE_SPACE).casefold(), masked(name).casefold())
