"""The fields of the check form, and the message at each. static/page/check/fields.js is its twin."""

import re
from collections.abc import Callable, Iterator, Mapping

from fairpage.core.errors import BadInput
from fairpage.core.messages import Message
from fairpage.core.record import MAX_CLIENT_SEED, MAX_NAME, MAX_NUMBER, MAX_ROLLS, MAX_SEED, WHITE_SPACE
from fairpage.text import normalized, without_invisible
from fairpage.words.tables import message

FIELDS = ["scheme", "serverSeed", "commitment", "clientSeed", "matchId", "firstRoll", "dice", "turnCount"]
FIELDS += ["nonce", "mineCount", "tiles", "minePositions"]
LONGEST = {"serverSeed": MAX_SEED, "clientSeed": MAX_CLIENT_SEED, "matchId": MAX_NAME, "dice": 20 * MAX_ROLLS}
LONGEST_OTHERWISE = 4000
MOST_ROUNDS = 1000
NONCES = re.compile(r"([0-9]{1,20})(?: *(?:[-\u2010-\u2015\u2212~\u301c]|\.\.) *([0-9]{1,20}))?")
HASH = re.compile("[0-9a-fA-F]{64}")
TWO_SEEDS = re.compile(r"\A([0-9a-f]{8,})[ ,;+/|]+([0-9a-f]{8,})\Z")  # drawn ones, with no colon between
BETWEEN_GROUPS = re.compile(f"[{WHITE_SPACE}:-]")


class Form:
    """Reads the fields. A complaint stops the check. A remark says how a field was read, or what it lacks."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self.given = given
        self.complaints: dict[str, Message] = {}
        self.remarks: list[tuple[str, Message]] = []

    def complain(self, name: str, complaint: Message) -> None:
        self.complaints.setdefault(name, complaint)

    def remark_on(self, name: str, slips: list[str]) -> None:
        self.remarks += [(name, message(f"check.tidied.{slip}")) for slip in slips]

    def text(self, name: str, *, needed: bool = False) -> str:
        """The field's trimmed text, which is empty if it is too long."""
        text, limit = self.given.get(name, "").strip(WHITE_SPACE), LONGEST.get(name, LONGEST_OTHERWISE)
        if len(text) > limit:
            self.complain(name, message("check.too-long", limit=limit))
        elif without_invisible(text).strip(WHITE_SPACE):
            return text
        elif needed:
            self.complain(name, message(f"check.need.{name}"))
        return ""

    def number(self, name: str, low: int, high: int, *, needed: bool = False) -> int | None:
        digits = normalized(self.text(name, needed=needed)).strip(WHITE_SPACE)
        if re.fullmatch("[0-9]{1,20}", digits) and low <= int(digits) <= high:
            return int(digits)
        if digits:
            self.complain(name, message("check.not-a-number", low=low, high=high))
        return None

    def nonces(self) -> range:
        """The rounds that are asked for, or none where there is a complaint."""
        try:
            return read_nonces(self.text("nonce", needed=True), MOST_ROUNDS)
        except BadInput as error:
            self.complain("nonce", error.message)
            return range(0)

    def commitment(self) -> str | None:
        digits, slips = tidied("commitment", self.text("commitment"))
        self.remark_on("commitment", slips)
        if other := re.search("[^0-9a-fA-F]", digits):
            self.complain("commitment", message("check.not-hex", text=other[0]))
        elif digits and len(digits) != 64:
            self.complain("commitment", message("check.hash-length", count=len(digits)))
        return digits.lower() or None

    def tiles(self, tiles: int) -> list[int]:
        positions: list[int] = []
        for word in re.findall(r"[^\s,;.()\[\]\u060c\u3001]+", normalized(self.text("minePositions"))):
            if not re.fullmatch("[0-9]{1,9}", word) or int(word) >= tiles:
                self.complain("minePositions", message("check.off-board", text=word[:20], high=tiles - 1))
            elif int(word) in positions:
                self.complain("minePositions", message("check.tile-twice", tile=int(word)))
            else:
                positions.append(int(word))
        return positions


def read_nonces(text: str, most: int) -> range:
    """Reads `7` or `0-49`, which includes both ends."""
    given = NONCES.fullmatch(normalized(text).strip(WHITE_SPACE))
    first, last = (int(given[1]), int(given[2] or given[1])) if given else (1, 0)
    if not first <= last <= MAX_NUMBER:
        raise BadInput(message("check.not-nonces"))
    if last - first >= most:
        raise BadInput(message("check.too-many-rounds", limit=most))
    return range(first, last + 1)


def tidied(name: str, text: str) -> tuple[str, list[str]]:
    """A hash, seed or id without what copying or typing may have added, and the names of those slips."""
    slips = []
    for slip, mend in _menders(name, text):
        if (mended := mend(text)) != text:
            text = mended
            slips.append(slip)
    return text, slips


def _menders(name: str, text: str) -> Iterator[tuple[str, Callable[[str], str]]]:
    yield "invisible", lambda text: without_invisible(text).strip(WHITE_SPACE)
    if name == "matchId":
        yield "digits", normalized
    elif name == "clientSeed":
        yield (
            "spaces",
            lambda text: ":".join(seed.strip(WHITE_SPACE) for seed in TWO_SEEDS.sub(r"\1:\2", text).split(":")),
        )
    # A server seed may be any text, so it is taken for a hash only where that leaves one.
    elif name == "commitment" or HASH.fullmatch(_without_prefix(_ungrouped(normalized(text)))):
        yield from [("digits", normalized), ("spaces", _ungrouped), ("prefix", _without_prefix)]


def _ungrouped(text: str) -> str:
    return BETWEEN_GROUPS.sub("", text)


def _without_prefix(text: str) -> str:
    return re.sub("^0[xX]", "", text)
