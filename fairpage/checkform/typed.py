"""Makes a record from what a visitor typed. static/page/check/typed.js does the same in the browser."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from fairpage.checkform.dice import TypedDice, read_dice
from fairpage.checkform.fields import Form, tidied
from fairpage.checkform.pasted import refuse_link
from fairpage.core.messages import Json
from fairpage.core.reader import parse_record
from fairpage.core.record import DEFAULT_TILES, MAX_ROLLS, MAX_TILES, WHITE_SPACE, Record
from fairpage.core.schemes import DEFAULT_SCHEME, SCHEMES
from fairpage.core.ties import numbered_past_ties
from fairpage.core.verdict import verify
from fairpage.words.tables import message

ROLLS_BY_DEFAULT = 20
PROBE_ROLLS = 16


class SeedsForm(Form):
    """Makes a `record` of typed seeds and outcomes. That is None where there is a complaint."""

    def __init__(self, given: Mapping[str, str], game_word: str) -> None:
        super().__init__(given)
        self.rounds = range(0)
        for name in ("serverSeed", "commitment", "matchId"):
            refuse_link(given.get(name, "").strip(WHITE_SPACE), name)
        self.dice = TypedDice()
        given_scheme = self.text("scheme") or DEFAULT_SCHEME
        scheme = SCHEMES.get(given_scheme, SCHEMES[DEFAULT_SCHEME])  # the reader refuses an unknown one
        seeds = {"serverSeed": self.text("serverSeed", needed=True), "clientSeed": self.text("clientSeed")}
        terms: Json = {"scheme": given_scheme, "status": "finished", "commitment": self.commitment()}
        if terms["commitment"] == tidied("serverSeed", seeds["serverSeed"])[0].lower():
            self.complain("serverSeed", message("check.seed-is-commitment"))
        if scheme.uses_match_id:
            seeds["matchId"] = self._match_id()
        if scheme.has_first_roll:
            terms["firstRoll"] = self.number("firstRoll", 0, 1)
        terms |= self._mines() if scheme.deals_mines else self._rolls(game_word)
        self.record = None if self.complaints else self._likeliest(seeds, terms)
        # An empty client seed is possible, but only outcomes that fit it show that it was meant.
        if not seeds["clientSeed"] and not (self.record and _outcomes_fit(self.record)):
            self.complain("clientSeed", message("check.need.clientSeed"))
            self.record = None

    def _match_id(self) -> str:
        match_id = self.text("matchId", needed=True)
        if "/" in match_id:
            self.complain("matchId", message("check.link-as-id"))
        return match_id

    def _rolls(self, game_word: str) -> Json:
        self.dice = dice = read_dice(self.text("dice"), game_word)
        if dice.complaint:
            self.complain("dice", dice.complaint)
        listed = ((game, list(pair)) for game, pairs in enumerate(dice.games, 1) for pair in pairs)
        # In the canonical form, which is read fastest. The numbers are set once the seeds are known.
        rolls = [{"n": 0, "game": game, "dice": pair} for game, pair in listed]
        turn_count = self.number("turnCount", 0, MAX_ROLLS)
        if turn_count is None and not rolls:
            turn_count = ROLLS_BY_DEFAULT
        return {"rolls": rolls, "gamesAssumed": not dice.has_games, "turnCount": turn_count}

    def _mines(self) -> Json:
        self.rounds = self.nonces()
        tiles = self.number("tiles", 2, MAX_TILES) or (MAX_TILES if "tiles" in self.complaints else DEFAULT_TILES)
        positions = self.tiles(tiles)
        count = self.number("mineCount", 1, tiles - 1, needed=not self.text("minePositions"))
        if len(positions) > (count or tiles - 1):
            self.complain("minePositions", message("check.too-many-tiles", limit=count or tiles - 1))
        return {"nonce": self.rounds.start, "tiles": tiles, "mineCount": count, "minePositions": positions}

    def _likeliest(self, seeds: dict[str, str], terms: Json) -> Record:
        """The record with the spelling of each seed that fits best, tidied or as written."""
        spellings = [dict.fromkeys([tidied(name, text)[0], text]) for name, text in seeds.items()]
        chosen = min((terms | dict(zip(seeds, texts, strict=True)) for texts in product(*spellings)), key=_misfits)
        for name, text in seeds.items():
            if chosen[name] != text:
                self.remark_on(name, tidied(name, text)[1])
        return _numbered(chosen)


def _numbered(fields: Json) -> Record:
    record = parse_record(fields)
    return record if record.is_mines else numbered_past_ties(record, record.rules.roller(record))


def _misfits(fields: Json) -> int:
    probe = _numbered(fields | {"rolls": fields.get("rolls", [])[:PROBE_ROLLS], "turnCount": None})
    return sum(finding.level == "fail" for finding in verify(probe).findings)


def _outcomes_fit(record: Record) -> bool:
    return bool(record.rolls or record.mine_positions) and verify(replace(record, commitment=None)).verdict != "failed"
