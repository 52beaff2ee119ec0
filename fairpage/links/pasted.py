"""What was put into the match box: an id, or a link as it comes out of a chat or a mail."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from fairpage.links import MatchRef, read_reference

# What a sentence leaves around a link.
OPENERS = "<([\"'“„«"
CLOSERS = ".,;:!?>)]\"'”“»…。،؟"
ROLL = re.compile(r"(?:[&;]roll=|#roll-)([0-9]{1,15})(?![0-9])")


class Pasted(NamedTuple):
    match: MatchRef
    roll: int | None = None
    host: str = ""  # with its port; empty for an id, or a link that is only a path

    def is_from(self, host: str) -> bool:
        """A proxy may drop the port, so only two ports that are both given can differ."""
        (name, port), (own_name, own_port) = _parts(self.host), _parts(host)
        return not name or (name == own_name and (port == own_port or not (port and own_port)))


def read_pasted(text: str) -> Pasted:
    """Punctuation after an id stays, since only the backend knows whether it is part of the id."""
    if "/" not in text:
        return Pasted(read_reference(text))
    text = text.strip().lstrip(OPENERS)
    match = read_reference(text.rstrip(CLOSERS) if "#" in text else text)
    roll = ROLL.search(text)
    return Pasted(match, int(roll[1]) if roll else None, re.sub("^[A-Za-z]+://", "", match.site or text).split("/")[0])


def host_of(address: str) -> str:
    return urlsplit(address).netloc


def _parts(host: str) -> tuple[str, str]:
    name, port = re.findall(r"(?s)(?:.*@)?(.*?)(?::([0-9]+))?\Z", host[:300].lower())[0]
    return name.removeprefix("www."), port
