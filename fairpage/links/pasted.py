"""What was put into the match box: an id, or a link as it comes out of a chat or a mail."""

import re
from typing import NamedTuple

from fairpage.links import MatchRef, read_reference
from fairpage.links.address import address_in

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
    match, address = read_reference(text), address_in(text) or ""
    roll, host = ROLL.search(address), re.sub("^[A-Za-z]+://", "", address).split("/")[0]
    return Pasted(match, int(roll[1]) if roll else None, host)


def _parts(host: str) -> tuple[str, str]:
    name, port = re.findall(r"(?s)(?:.*@)?(.*?)(?::([0-9]+))?\Z", host[:300].lower())[0]
    return name.removeprefix("www."), port
