"""What a check can find, what is said about it, and which verdict follows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fairpage.core.messages import Json, Message, Sentence

CODES_BY_LEVEL = {
    "fail": (
        "commitment-mismatch",
        "client-seed-mismatch",
        "chain-mismatch",
        "roll-mismatch",
        "roll-sequence",
        "opening-rule",
        "mines-mismatch",
        "receipt-contradicted",
    ),
    "differs": ("own-commitment", "own-terms", "own-seed", "own-rolls", "own-chain"),
    "incomplete": (
        "no-commitment",
        "seed-withheld",
        "not-recorded",
        "seat-missing",
        "games-missing",
        "client-seed-unknown",
        "own-seed-unseen",
        "chain-missing",
    ),
    "note": (
        "ties-unlisted",
        "opening-order",
        "same-seat",
        "no-client-seed",
        "seed-missing",
        "bot-seed",
        "own-seed-mixed",
        "seed-in-use",
        "own-seed-unused",
        "roll-voided",
        "own-void",
    ),
}
LEVELS = {code: level for level, codes in CODES_BY_LEVEL.items() for code in codes}

# By code, or by code and reason where one code covers several cases.
FINDINGS: dict[str, Sentence] = {
    "commitment-mismatch": "The server seed does not fit the commitment.",
    "client-seed-mismatch": "The client seed that was used is not the players' seeds joined together.",
    "chain-mismatch": "The seeds of seat {seat} do not lead to that seat's commitment.",
    "chain-mismatch.overlap": "Seat {seat} has two chains of seeds for the same roll.",
    "chain-mismatch.reused": "Seat {seat} has a chain of seeds that is used twice in this match.",
    "roll-mismatch": "Roll {n} was recorded as {recorded}, but the seeds give {computed}.",
    "roll-sequence": "Roll {n} comes where roll {expected} should be. Skipping or repeating numbers is picking dice.",
    "opening-rule": "Roll {n} gave seat {higher} the higher die, but seat {starter} started game {game}.",
    "mines-mismatch": "The recorded mines are not the ones that the seeds give. The scheme's published description "
    "can be read in two ways from the ninth word on, and its sample code gives other words from the second, so a site "
    "that reads it another way fails this check too.",
    "receipt-contradicted.commitment": "The site signed a receipt with another commitment than its record now has.",
    "receipt-contradicted.terms": "The site signed a receipt with other terms than its record now has.",
    "receipt-contradicted.seeds": "The site signed a receipt with other players' seeds than its record now has.",
    "own-commitment": "Your copy has a commitment, and the record has another one.",
    "own-commitment.none": "Your copy has a commitment, and the record has none.",
    "own-terms": "Your copy and the record differ in {terms}.",
    "own-seed": "The seed in your copy is not one of the players' seeds in the record.",
    "own-seed.seat": "The seed in your copy is not the one that the record has for seat {seat}.",
    "own-seed.dealt": "The client seed in your copy is not the one that the record has.",
    "own-rolls.absent": "Your copy has a roll {n}, and the record has none.",
    "own-rolls.dice": "Roll {n} is {kept} in your copy and {recorded} in the record.",
    "own-rolls.game": "Roll {n} belongs to game {kept} in your copy and to game {recorded} in the record.",
    "own-rolls.seat": "Roll {n} went to seat {kept} in your copy and to seat {recorded} in the record.",
    "own-rolls.more": "Your copy has more rolls than the record: {kept} against {recorded}.",
    "own-chain": "For roll {n}, the record has another chain of seeds in seat {seat} than your copy.",
    "own-chain.absent": "Your copy has a chain of seeds for seat {seat} that the record lacks.",
    "own-chain.void": "Roll {n} is void in your copy, and the record has dealt it.",
    "no-commitment": "The record has no commitment, so nothing fixed the seed in advance.",
    "seed-withheld": "Play has ended, but the server seed has not been revealed.",
    "seed-in-use": "The round has ended, but its server seed still serves other rounds, and so is secret.",
    "not-recorded.no-rolls": "The record lists no rolls to compare with what the seeds give.",
    "not-recorded.no-mines": "The record lists no mines to compare with what the seeds give.",
    "not-recorded.some-rolls": (
        "The record lists only {count} roll out of {total}.",
        "The record lists only {count} rolls out of {total}.",
    ),
    "seat-missing": "The record does not say who played roll {n}.",
    "games-missing": "A double is left out before roll {n}. The record does not say where games begin, so nothing "
    "shows whether that was a tied opening or a roll that was thrown away.",
    "client-seed-unknown": "A player's seed is not in the record, as after an account is deleted, and the outcomes "
    "cannot be computed without it.",
    "own-seed-unseen": "Your seed cannot be seen in the record. The site may have combined the seeds by another "
    "method.",
    "chain-missing": "The record lacks a seed for roll {n}. Rolls without all their seeds cannot be computed.",
    "roll-voided": "Roll {n} is void, because the record has a change of device in seat {seat}.",
    "own-void": "Your device gave its seed for roll {n}, which is void. Unless you changed device just then, the site "
    "threw that roll away.",
    "own-void.last": "Your device gave its seed for roll {n}, but the record ends before it. The site may have seen "
    "that roll.",
    "ties-unlisted": "Only tied openings, which are rolled again, are left out before roll {n}.",
    "opening-order": "Roll {n}, an opening, is written in the other order, and no starter is given.",
    "same-seat": "Roll {n} went to the same player as the roll before, as when the opponent is closed out.",
    "no-client-seed": "The client seed is empty, so the players had no say in the outcomes.",
    "seed-missing": "The record lists no seed for seat {seat}. That player sent none, or it has been erased.",
    "bot-seed": "The house's bot added a seed. The house may have chosen it last, and so had a say in the dice.",
    "own-seed-mixed": "Your seed is within the client seed, but the rest of that is the site's word. So this does not "
    "show that the outcomes were not chosen.",
    "own-seed-unused": "This device's seed was not used. Unless another device of yours gave one, the site could have "
    "chosen the outcomes.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    wording: Message = field(hash=False)
    n: int | None = None  # the roll that it is about

    @property
    def level(self) -> str:
        return LEVELS[self.code]

    @property
    def message(self) -> str:
        return str(self.wording)

    @property
    def params(self) -> Json:
        return self.wording.to_json(self.code)

    def to_json(self) -> Json:
        roll = {} if self.n is None else {"n": self.n}
        return {"code": self.code, "level": self.level, **roll, "message": self.message, "params": self.params}


def found(name: str, n: int | None = None, **params: object) -> Finding:
    sentence = Message(f"findings.{name}", FINDINGS[name], params if n is None else {"n": n, **params})
    return Finding(name.partition(".")[0], sentence, n)


def verdict_of(findings: Sequence[Finding], ended: bool) -> str:
    levels = {finding.level for finding in findings}
    if "fail" in levels:
        return "failed"
    if "differs" in levels:
        return "differs"
    if not ended or any(finding.code == "seed-in-use" for finding in findings):
        return "pending"
    return "incomplete" if "incomplete" in levels else "verified"
