"""Finds the seed of a live match in what a backend sent, and tells whether the record would show it."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from fairpage.core.fields import plain_key
from fairpage.core.record import MAX_SEED, Record

# The shorter a seed, the more it takes to tell it from chance.
NEVER_A_PLACEHOLDER = 16
NEVER_BY_CHANCE = 8
TELLING_WITHIN_A_WORD = 4
MOST_STATED = 3  # more are not searched for one by one
MOST_HASHED = 200_000  # characters of distinct text, which is far more than a real match has
MOST_VISITED = 300_000  # values in one answer, which is more than the longest record has
WORD = re.compile(r"[^\W_]+")
# Hashes, random seeds and moves hold every short run of digits by chance.
NOISE = re.compile(r"[0-9a-f]{16,}|\b(?:bar|\d\d?)(?:\*?/(?:off|\d\d?)\b)+\*?(?:\(\d\))?")


def shows_live_seed(record: Record, *answers: object) -> bool:
    """Dropping serverSeed is not enough when the backend also copied it elsewhere, or swapped it with its hash.

    `answers` are the backend's, before and after the adapter.
    """
    proven = committed_seeds(record, *answers)
    stated = {seed for answer in answers for seed in stated_seeds(answer)}
    if not (proven or stated):
        return False
    if len(stated) > MOST_STATED:
        return True
    shown = record.to_json()
    del shown["scheme"], shown["status"]
    public = {text.lower() for text in _texts(shown)}
    swapped = record.rules.commit(record.commitment.encode()) if record.commitment else None
    return any(
        seed.lower() == swapped or _stands_in(seed.strip().lower(), public, seed in proven or not record.commitment)
        for seed in proven | stated
    )


def committed_seeds(record: Record, *answers: object) -> set[str]:
    """The values, or parts of values, whose hash is the commitment, whatever their key."""
    if record.commitment is None:
        return set()
    foremost = (record.players, record.client_seed)
    texts = dict.fromkeys(text for answer in (foremost, *answers, record.moves) for text in _texts(answer))
    together = " ".join(texts)[:MOST_HASHED]
    candidates = {*islice(texts, MOST_HASHED // 4), *together.replace(":", " ").split(), *WORD.findall(together)}
    candidates |= {text.lower() for text in candidates}
    commit = record.rules.commit
    return {text for text in candidates if commit(text.encode(errors="replace")) == record.commitment}


def stated_seeds(answer: object) -> set[str]:
    """Whatever is called serverSeed, also where the reader would refuse it."""
    if not isinstance(answer, Mapping):
        return set()
    named = [value for key, value in answer.items() if plain_key(key) == "serverseed"]
    return {str(value)[:MAX_SEED] for value in named if type(value) in (str, int) and str(value).strip()}


def _stands_in(seed: str, public: set[str], surely_the_seed: bool) -> bool:
    """A short one that does not fit the commitment may be a placeholder, such as “hidden”."""
    holding = [text for text in public if seed in text]
    if not (seed and holding):
        return False
    if seed in public or len(seed) >= (NEVER_BY_CHANCE if surely_the_seed else NEVER_A_PLACEHOLDER):
        return True
    together = NOISE.sub(" ", "\n".join(holding))
    if surely_the_seed and len(seed) >= TELLING_WITHIN_A_WORD:
        return seed in together
    return re.search(rf"(?<![^\W_]){re.escape(seed)}(?![^\W_])", together) is not None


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
