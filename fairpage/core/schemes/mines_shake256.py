"""mines-shake256: mine positions drawn from SHAKE256 blocks of a SHA3-256 signature (FIPS 202)."""

import hashlib
import struct
from collections.abc import Iterator
from itertools import count

from fairpage.core.messages import Json
from fairpage.core.record import Record
from fairpage.core.schemes.base import Scheme

WORDS_PER_BLOCK = 8


class MinesShake256(Scheme):
    name = "mines-shake256"
    hash_name = "sha3_256"
    deals_mines = True

    def terms(self, record: Record) -> Json:
        return {"nonce": record.nonce, "mineCount": record.mine_count, "tiles": record.tiles}

    def mines(self, record: Record, key: bytes | None = None) -> list[int]:
        key = record.key if key is None else key
        if key is None or record.mine_count is None or record.nonce is None:
            return []
        return place_mines(words(sign(key, record.client_seed or "", record.nonce)), record.mine_count, record.tiles)


def sign(key: bytes, client_seed: str, nonce: int) -> str:
    return hashlib.sha3_256(key + f":{client_seed}:{nonce}".encode()).hexdigest()


def block(signature: str, k: int) -> bytes:
    return hashlib.shake_256((signature + "next" * k).encode()).digest(4 * WORDS_PER_BLOCK)


def words(signature: str) -> Iterator[int]:
    for k in count():
        yield from struct.unpack(f">{WORDS_PER_BLOCK}I", block(signature, k))


def draw_tiles(stream: Iterator[int], mine_count: int, tiles: int) -> Iterator[int | None]:
    """For each word that is read, the tile that gets a mine. None where the word would favour the first free tiles."""
    free = list(range(tiles))
    while len(free) > tiles - mine_count:
        word, left = next(stream), len(free)
        yield free.pop(word % left) if word < 2**32 // left * left else None


def place_mines(stream: Iterator[int], mine_count: int, tiles: int) -> list[int]:
    return [tile for tile in draw_tiles(stream, mine_count, tiles) if tile is not None]
