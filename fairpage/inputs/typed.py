"""Makes a record from the seeds and dice that a visitor typed. static/page/typed.js does the same in the browser."""

import re
from collections.abc import Iterator, Mapping

from fairpage.core.errors import BadInput, TooLarge
from fairpage.core.fields import WHITE_SPACE
from fairpage.core.messages import Json
from fairpage.core.reader import parse_record
from fairpage.core.record import MAX_ROLLS, Record
from fairpage.core.schemes import DICE_BYTES, MINES
from fairpage.core.verdict import roller_for
from fairpage.inputs.ties import numbered_past_ties
from fairpage.words.tables import message

FIELDS = ["scheme", "serverSeed", "commitment", "clientSeed", "matchId", "firstRoll", "turnCount", "dice"]
FIELDS += ["nonce", "mineCount", "tiles", "minePositions"]
LONGEST_FIELD = 20 * MAX_ROLLS
ROLLS_BY_DEFAULT = 20
LIST_NUMBER = re.compile(r"^[0-9]+[.)]\s+(?=[0-9(\[])")
JOINER = "[-\u2013:/x]"
TOKEN = re.compile(
    rf"(?P<game>game(?: ?[0-9]+(?![0-9]| ?{JOINER} ?[0-9]\b)|(?![a-z])))"
    rf"|(?P<pair>[1-6](?: ?{JOINER} ?)?[1-6](?![0-9])|[1-6][ ,;\t]+[1-6](?![0-9]| ?{JOINER} ?[0-9]))"
    r"""|[\s,;.:|"()\[\]]+|(?P<other>.)""",
    re.IGNORECASE,
)


class InvalidForm(BadInput):
    """A field of the check form is empty or cannot be read."""


def typed_record(form: Mapping[str, str]) -> Record:
    given: Json = {name: value for name in FIELDS if (value := form.get(name, "").strip(WHITE_SPACE))}
    if any(len(value) > LONGEST_FIELD for value in given.values()):
        raise TooLarge(message("check.too-long"))
    if "serverSeed" not in given:
        raise InvalidForm(message("check.need-seed"))
    if "/" in given.get("matchId", ""):
        raise InvalidForm(message("check.link-as-id"))
    given = {"scheme": DICE_BYTES, "clientSeed": "", "status": "finished"} | given
    if given["scheme"] == MINES:
        if not given.keys() & {"mineCount", "minePositions"}:
            raise InvalidForm(message("check.need-mines"))
        return parse_record(given | {"minePositions": re.findall(r"[^\s,;\[\]]+", given.get("minePositions", ""))})
    rolls = list(_read_dice(given.get("dice", "")))
    record = parse_record({"turnCount": None if rolls else ROLLS_BY_DEFAULT} | given | {"rolls": rolls})
    return numbered_past_ties(record, roller_for(record, record.key or b""))


def _read_dice(text: str) -> Iterator[Json]:
    game, has_rolls = 1, False
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        for token in TOKEN.finditer(LIST_NUMBER.sub("", line.strip())):
            if token["other"]:
                raise InvalidForm(message("check.bad-dice", line=number))
            if token["pair"]:
                has_rolls = True
                yield {"game": game, "dice": [token["pair"][0], token["pair"][-1]]}
            elif token["game"] and has_rolls:
                game, has_rolls = game + 1, False
            if token["game"] and float(token["game"][len("game") :] or 0) > game:
                raise InvalidForm(message("check.game-missing", line=number))
