"""A bounded cache in shared memory, so that all workers of a server see what one of them has measured."""

import hashlib
import mmap
import pickle
import struct
import threading
import zlib
from typing import Any

HEAD = struct.Struct("II")  # the next entry, and the next free byte
ENTRY = struct.Struct("16sIII")  # a key's digest, and its value's place, length and checksum


class Shelf:
    """The oldest values make room. Processes that are forked from its maker share it, and it goes with the last.

    Nothing is locked between processes. A value that two of them wrote over fails its checksum, and counts as absent.
    """

    def __init__(self, size: int, entries: int) -> None:
        self._size, self._entries = size, entries
        self._head = mmap.mmap(-1, HEAD.size)
        self._index = mmap.mmap(-1, ENTRY.size * entries)
        self._values = mmap.mmap(-1, size)
        self._writing = threading.Lock()

    def put(self, key: object, value: object) -> None:
        data = pickle.dumps(value)
        with self._writing:
            entry, place = HEAD.unpack_from(self._head)
            if place + len(data) > self._size:
                place = 0
            HEAD.pack_into(self._head, 0, (entry + 1) % self._entries, place + len(data))
            self._values[place : place + len(data)] = data
            digest = _digest(key)
            ENTRY.pack_into(self._index, entry * ENTRY.size, digest, place, len(data), zlib.crc32(digest + data))

    def get(self, key: object) -> Any:
        data = self._find(_digest(key))
        return None if data is None else pickle.loads(data)

    def has(self, key: object) -> bool:
        return self._find(_digest(key)) is not None

    def _find(self, digest: bytes) -> bytes | None:
        newest = HEAD.unpack_from(self._head)[0] * ENTRY.size
        if (at := self._index.rfind(digest, 0, newest)) < 0 and (at := self._index.rfind(digest, newest)) < 0:
            return None
        _, place, length, checksum = ENTRY.unpack_from(self._index, at)
        data = self._values[place : place + length]
        return data if zlib.crc32(digest + data) == checksum else None


def _digest(key: object) -> bytes:
    return hashlib.blake2b(ascii(key).encode(), digest_size=16).digest()
