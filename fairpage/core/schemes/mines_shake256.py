"""mines-shake256: mine positions drawn from SHAKE256 blocks of a SHA3-256 signature (FIPS 202)."""

import hashlib
import struct
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

WORDS_PER_BLOCK = 8


class Draw(NamedTuple):
    """One word, read while `free` tiles were left. `tile` is None where it was passed over."""

    word: int
    free: int
    tile: int | None


class MinesWorking(NamedTuple):
    signature: str
    draws: list[Draw]

    @property
    def positions(self) -> list[int]:
        return [draw.tile for draw in self.draws if draw.tile is not None]

    @property
    def blocks(self) -> list[str]:
        return [block(self.signature, k).hex() for k in range((len(self.draws) - 1) // WORDS_PER_BLOCK + 1)]


def commit(key: bytes) -> str:
    return hashlib.sha3_256(key).hexdigest()


def sign(key: bytes, client_seed: str, nonce: int) -> str:
    return hashlib.sha3_256(key + f":{client_seed}:{nonce}".encode()).hexdigest()


def block(signature: str, k: int) -> bytes:
    return hashlib.shake_256((signature + "next" * k).encode()).digest(4 * WORDS_PER_BLOCK)


def words(signature: str) -> Iterator[int]:
    for k in count():
        yield from struct.unpack(f">{WORDS_PER_BLOCK}I", block(signature, k))


def place_mines(signature: str, stream: Iterator[int], mine_count: int, tiles: int) -> MinesWorking:
    free = list(range(tiles))
    draws = []
    while len(free) > tiles - mine_count:
        word, left = next(stream), len(free)
        usable = word < 2**32 // left * left
        draws.append(Draw(word, left, free.pop(word % left) if usable else None))
    return MinesWorking(signature, draws)


def working(key: bytes, client_seed: str, nonce: int, mine_count: int, tiles: int) -> MinesWorking:
    signature = sign(key, client_seed, nonce)
    return place_mines(signature, words(signature), mine_count, tiles)
