"""Finds the seed of a live match in what a backend sent, and tells whether the record would show it."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from fairpage.backend.coming_seeds import coming_seeds, house_values
from fairpage.core.fields import folded_key
from fairpage.core.record import MAX_SEED, Record

LONG_VALUE = 16  # characters of a serverSeed that is guarded without proof; a shorter one may be a placeholder
MOST_STATED = 3  # more are not searched for one by one
MOST_HASHED = 200_000  # characters of distinct text, which is far more than a real match has
MOST_VISITED = 300_000  # values in one answer, which is more than the longest record has
MOST_FOLLOWED, MOST_FOLLOWED_FOR_DOCTOR = 8, 64  # values that may be of a chain, each at the cost of a whole one
WORD = re.compile(r"[^\W_]+")
# Hashes, random seeds and moves hold every short run of digits by chance.
NOISE = re.compile(r"[0-9a-f]{16,}|\b(?:bar|\d\d?)(?:\*?/(?:off|\d\d?)\b)+\*?(?:\(\d\))?")


def shows_live_seed(record: Record, *answers: object) -> bool:
    """Whether the live record shows the seed that its commitment proves, or a long value that was sent as the seed.

    The backend may have copied it elsewhere, or swapped it with its hash. `answers` are before and after the adapter.
    """
    stated = {seed.strip() for answer in answers for seed in stated_seeds(answer) if len(seed.strip()) >= LONG_VALUE}
    seeds = {seed.strip().lower() for seed in stated | committed_seeds(record, *answers)} - {""}
    if record.rules.has_chains:
        if coming_seeds(record, _texts((record.match_id, record.players, record.moves)), MOST_FOLLOWED):
            return True
        seeds -= set(house_values(record)[1:])  # the newest seed may be sent under its old name too
    if not seeds:
        return False
    swapped = record.rules.commit(record.commitment.encode()) if record.commitment else None
    if len(stated) > MOST_STATED or swapped in seeds:
        return True
    shown = record.to_json()
    del shown["scheme"], shown["status"]
    public = "\n".join(_texts(shown)).lower()
    return any(_appears(seed, public) for seed in seeds)


def committed_seeds(record: Record, *answers: object) -> set[str]:
    """The values, or parts of values, whose hash is the commitment, whatever their key."""
    if record.commitment is None or not record.rules.reveals:  # without a reveal, such a seed is given out in play
        return set()
    foremost = (record.players, record.client_seed)
    texts = dict.fromkeys(text for answer in (foremost, *answers, record.moves) for text in _texts(answer))
    together = " ".join(texts)[:MOST_HASHED]
    candidates = {*islice(texts, MOST_HASHED // 4), *together.replace(":", " ").split(), *WORD.findall(together)}
    candidates |= {text.lower() for text in candidates}
    commit = record.rules.commit
    return {text for text in candidates if commit(text.encode(errors="replace")) == record.commitment}


def sends_coming_seed(record: Record, answer: object) -> bool:
    """Whether the answer for a live match holds a chain's secret or a seed of a roll to come, whatever its key."""
    return record.rules.has_chains and bool(coming_seeds(record, _texts(answer), MOST_FOLLOWED_FOR_DOCTOR))


def stated_seeds(answer: object) -> set[str]:
    """Whatever is called serverSeed, also where the reader would refuse it."""
    if not isinstance(answer, Mapping):
        return set()
    named = [value for key, value in answer.items() if folded_key(key) == "serverseed"]
    return {str(value)[:MAX_SEED] for value in named if type(value) in (str, int) and str(value).strip()}


def _appears(seed: str, text: str) -> bool:
    """Whether the text holds the seed. The shorter that is, the more it takes to tell it from chance."""
    if len(seed) < 8 and seed not in text.split("\n"):
        text = NOISE.sub(" ", text)
    return seed in text if len(seed) >= 4 else bool(re.search(rf"(?<![^\W_]){re.escape(seed)}(?![^\W_])", text))


def _texts(answer: object) -> Iterator[str]:
    """Every text, and every number too large to be a die, a seat or a count. The outermost come first."""
    waiting = [answer]
    for value in islice(waiting, MOST_VISITED):
        if isinstance(value, int):
            if value >= 100_000:
                yield str(value)
        elif isinstance(value, str):
            yield value
        elif isinstance(value, list | tuple):
            waiting += filter(None, value)
        elif isinstance(value, Mapping):
            waiting += value.values()
