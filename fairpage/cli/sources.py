"""Turns what `fairpage verify` or `fairpage luck` was given into records to load."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import click

from fairpage.backend.client import fetch_linked
from fairpage.backend.errors import BackendError, MatchNotFound
from fairpage.backend.transport import Caller
from fairpage.checkform.pasted import find_record
from fairpage.cli.terminal import say
from fairpage.core.errors import BadInput, FairpageError, InvalidCopy, InvalidRecord, TooLarge, refusal
from fairpage.core.fields import decode_json
from fairpage.core.record import MAX_BYTES, OwnCopy, Record
from fairpage.demo.backend import open_backend
from fairpage.links import BadMatchId, MatchRef, read_link, read_reference
from fairpage.receipts.evidence_file import read_saved_file
from fairpage.receipts.keys import BadKey, VerifierKey, read_verifier_keys
from fairpage.receipts.signing import Signer
from fairpage.settings import Settings
from fairpage.text import decode_text
from fairpage.words.tables import message

if TYPE_CHECKING:
    from fairpage.audit.publish.reader import LedgerReader

MAX_FILE_BYTES = 256 * 1024 * 1024
Loaded = tuple[Record, list[OwnCopy]]
Keys = Sequence[VerifierKey]


class Source(NamedTuple):
    label: str
    load: Callable[[], Loaded]
    in_own_backend: bool = False  # then the label is its id, and the ledger may know it
    keys: Callable[[], Keys] = tuple  # of whoever gives the record, asked for only if there is a receipt


class Sources(ExitStack):
    """The backend, its ledger, other sites and files. Use it in a `with` block."""

    def __init__(self, settings: Settings, given_keys: Keys = ()) -> None:
        super().__init__()
        self._settings = settings
        self.backend = self.enter_context(closing(open_backend(settings)))
        self._other_sites = self.enter_context(closing(Caller(settings.backend_timeout)))  # without the token
        # Never one that a file names, and never the demo's: anyone can sign with those.
        self._file_keys = given_keys or Signer(settings.signing_key, settings.retired_keys).keys

    @cached_property
    def ledger(self) -> "LedgerReader":
        from fairpage.audit.publish.reader import LedgerReader  # SQLAlchemy is slow to import
        from fairpage.demo.ledger import ledger_url

        return self.enter_context(closing(LedgerReader(ledger_url(self._settings))))

    def from_argument(self, argument: str, data: bytes | None = None) -> list[Source]:
        """The sources in a link or a file. `data` is the file's content, if that has been read already."""
        if re.search("https?://", argument, re.IGNORECASE):
            return [self._linked(argument)]
        label = file_label(argument)
        try:
            parts = _records_in(argument, read_file(argument) if data is None else data)
        except FairpageError as error:
            return [Source(label, partial(_refuse, error))]
        return [Source(name, partial(self._parse, label, part), keys=self._keys_for_file) for name, part in parts]

    def from_reference(self, reference: str) -> Source:
        """The source for an id or a link in a list: one's own backend if any, as a stranger's site can say anything."""
        try:
            match = read_reference(reference)
            if match.site and self._settings.demo:
                return self._linked(reference)
            match = match.resolved(self.backend.fetch_body)
        except FairpageError as error:
            return Source(_label(reference), partial(_refuse, error))
        return Source(match.match_id, partial(self._from_backend, match), True, lambda: self._settings.signer.keys)

    def from_history(self, match_id: str) -> Source:
        return Source(match_id, lambda: (self.backend.fetch(match_id, listed=True), []), True)

    def _from_backend(self, match: MatchRef) -> Loaded:
        copies = match.own_copies()
        return self.backend.fetch_asked(match.match_id, lambda asked: self.ledger.note(asked).problem), copies

    def _linked(self, address: str) -> Source:
        return Source(_label(address), partial(self._from_site, address), keys=partial(self._keys_of_site, address))

    def _from_site(self, address: str) -> Loaded:
        link = _link_in(address)
        copies = link.own_copies()
        link = link.resolved(lambda match_id: fetch_linked(MatchRef(match_id, link.site), self._other_sites))
        return fetch_linked(link, self._other_sites), copies

    def _keys_of_site(self, address: str) -> Keys:
        try:
            return read_verifier_keys(decode_text(self._other_sites.get(f"{_link_in(address).site}/fair/keys")))
        except (BadKey, MatchNotFound):
            raise BackendError(message("verify.bad-keys")) from None

    def _parse(self, label: str, data: str | bytes) -> Loaded:
        saved = read_saved_file(data)
        if saved is None or not saved.receipt:
            record, within = find_record(data)
            if within:
                say(f"{label}: {message(f'records.within.{within}')}", err=True)
            return record, saved.copies if saved else []
        if not self._file_keys:
            raise InvalidCopy(message("verify.file-names-key", key=saved.key[:200]))
        saved.check_signature(self._file_keys)
        return saved.record, saved.copies

    def _keys_for_file(self) -> Keys:
        if not self._file_keys:
            raise InvalidCopy(message("verify.give-key"))
        return self._file_keys


def _link_in(address: str) -> MatchRef:
    link = read_link(address)
    if link is None or not link.site:
        raise BadMatchId(message("links.not-a-link"))
    return link


def _label(reference: str) -> str:
    try:
        return read_reference(reference).match_id
    except BadMatchId:
        return reference[:200]


def _records_in(name: str, data: bytes) -> Sequence[tuple[str, str | bytes]]:
    """Each record's label and text: the whole file, or each line of JSON Lines."""
    label, text = file_label(name), decode_text(data)
    lines = [(f"{label}:{number}", line) for number, line in enumerate(re.split("\r\n?|\n", text), 1) if line.strip()]
    if len(lines) < 2 or not (name.lower().endswith((".jsonl", ".ndjson")) or _is_object(lines[0][1])):
        return [(label, data)]
    if "\ufffd" in text and "\ufffd".encode() not in data:
        raise InvalidRecord(refusal("not-utf-8"))
    return lines


def file_label(name: str) -> str:
    return "standard input" if name == "-" else name


def read_file(name: str) -> bytes:
    limit = MAX_BYTES if name.lower().endswith(".json") else MAX_FILE_BYTES
    try:
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(limit + 1)
    except OSError as error:
        key = "verify.no-such-file" if isinstance(error, FileNotFoundError) else "verify.unreadable-file"
        raise BadInput(message(key, error=error.strerror)) from None
    if len(data) > limit:
        raise TooLarge(message("verify.file-too-large", limit=limit >> 20))
    return data


def _is_object(line: str) -> bool:
    try:
        return isinstance(decode_json(line), dict)
    except BadInput:
        return False


def _refuse(error: FairpageError) -> Loaded:
    raise error
