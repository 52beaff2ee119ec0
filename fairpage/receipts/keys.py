"""Ed25519 keys, written as Go's sumdb/note writes them. No error repeats the text, which may be a private key."""

import base64
import hashlib
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from fairpage.core.errors import BadInput
from fairpage.words.tables import message

ED25519 = b"\x01"
PRIVATE = "PRIVATE+KEY+"
WRITTEN = re.compile(r"(?!,)([^\s+\x00-\x1f\ud800-\udfff]+)\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})")
# One key of a list. A comma ends it, except within a name, where other tools allow one.
LISTED = re.compile(r"[^\s,][^\s+]*[^\s,]*")
# Narrower than the format asks, so that a new key needs no quoting in a shell or a settings file.
NEW_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._:/-]{0,99}")


class BadKey(BadInput):
    code = "bad-key"


@dataclass(frozen=True)
class VerifierKey:
    name: str
    public: bytes

    @property
    def id(self) -> bytes:
        return hashlib.sha256(f"{self.name}\n".encode() + ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return _written(self, self.public)

    def verifies(self, signature: bytes, text: bytes) -> bool:
        with suppress(InvalidSignature):
            Ed25519PublicKey.from_public_bytes(self.public).verify(signature, text)
            return True
        return False


@dataclass(frozen=True)
class SigningKey:
    verifier: VerifierKey
    _private: Ed25519PrivateKey = field(repr=False, compare=False)

    @classmethod
    def from_seed(cls, name: str, seed: bytes) -> "SigningKey":
        private = Ed25519PrivateKey.from_private_bytes(seed)
        return cls(VerifierKey(name, private.public_key().public_bytes_raw()), private)

    def sign(self, text: bytes) -> bytes:
        return self._private.sign(text)

    def dump_secret(self) -> str:
        return PRIVATE + _written(self.verifier, self._private.private_bytes_raw())


def generate_key(name: str) -> SigningKey:
    if not NEW_NAME.fullmatch(name):
        raise BadKey(message("keys.bad-name"))
    return SigningKey.from_seed(name, secrets.token_bytes(32))


def read_signing_key(text: str) -> SigningKey:
    parts = _parts(text.removeprefix(PRIVATE))
    if parts and (key := SigningKey.from_seed(*parts)).dump_secret() == text:
        return key
    raise BadKey(message("keys.not-signing"))


def read_verifier_keys(text: str) -> tuple[VerifierKey, ...]:
    """Reads any number of verifier keys, with commas or white space between."""
    if PRIVATE in text:
        raise BadKey(message("keys.private"))
    return tuple(dict.fromkeys(map(_verifier_key, LISTED.findall(text))))


def _verifier_key(text: str) -> VerifierKey:
    parts = _parts(text)
    if parts and str(key := VerifierKey(*parts)) == text:
        return key
    raise BadKey(message("keys.not-verifier"))


def _parts(text: str) -> tuple[str, bytes] | None:
    """A key's name and bytes. Its id and algorithm are right if the key made of these is written as the same text."""
    found = WRITTEN.fullmatch(text)
    return (found[1], base64.b64decode(found[2])[1:]) if found else None


def _written(verifier: VerifierKey, key: bytes) -> str:
    return f"{verifier.name}+{verifier.id.hex()}+{base64.b64encode(ED25519 + key).decode()}"
