"""Compares the matches with what the player brought: copies in links, hashes and match files."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from fairpage.backend.coming_seeds import shown_values
from fairpage.core.errors import BadInput, InvalidCopy, TooLarge
from fairpage.core.fragment import read_fragment
from fairpage.core.receipt import read_receipt
from fairpage.core.record import OwnCopy, Record
from fairpage.core.verdict import Result
from fairpage.desk.cases import Attachment, Case
from fairpage.desk.message.complaint import Hash, hashes_of
from fairpage.links import MatchRef
from fairpage.matchfiles.comparison import compare_match_file, fit
from fairpage.matchfiles.games import FileMatch
from fairpage.matchfiles.pairing import CONCLUSIVE_ROLLS
from fairpage.matchfiles.reader import read_match_file
from fairpage.receipts.checking import compare_copies
from fairpage.receipts.evidence_file import SavedFile
from fairpage.receipts.keys import VerifierKey
from fairpage.receipts.note import open_note
from fairpage.report import build_report
from fairpage.words.tables import message

MOST_FILES = 10
MOST_MATCHES = 100  # in one file
MOST_COPIES = 50  # of one match
MOST_REPORTED = 6  # of their links, those with the most to show


def attach(name: str | None, data: bytes) -> Attachment:
    try:
        return Attachment(name, read_match_file(data))
    except BadInput as error:
        return Attachment(name, trouble=error)


def place_files(files: list[Attachment], cases: list[Case]) -> list[Attachment]:
    """Gives each match of each file to the case that it fits. Where there is no case, the file waits for one."""
    loaded = [(case, case.report.record) for case in cases if case.report]
    no_choice = len(cases) == 1 and sum(len(file.matches) for file in files) == 1
    placed = []
    for number, file in enumerate(files, 1):
        try:
            if file.trouble or not loaded:
                placed.append(file)
            elif number > MOST_FILES or len(file.matches) > MOST_MATCHES:
                limit = MOST_FILES if number > MOST_FILES else MOST_MATCHES
                raise TooLarge(message("match-file.too-many-files", limit=limit))
            else:
                placed += [_compared(file, file.matches[0], *loaded[0])] if no_choice else _by_fit(file, loaded)
        except BadInput as error:
            placed.append(replace(file, trouble=error))
    return placed


def _by_fit(file: Attachment, loaded: list[tuple[Case, Record]]) -> list[Attachment]:
    fits = [[fit(record, match) for _, record in loaded] for match in file.matches]
    # A short match can seem to fit by chance, so beside a better one it needs a few rolls in a row.
    enough = [max(min(max(column), CONCLUSIVE_ROLLS), 1) for column in zip(*fits, strict=True)]
    placed = []
    for match, row in zip(file.matches, fits, strict=True):
        best = row.index(max(row))
        if row[best] >= enough[best]:
            placed.append(_compared(file, match, *loaded[best]))
    if not placed:
        raise BadInput(message("match-file.fits-none"))
    unread = [Attachment(one.label(file.name or ""), trouble=one.error) for one in file.matches if one.error]
    if len(placed) + len(unread) < len(file.matches):
        placed[0].note = message("match-file.other-matches")
    return placed + unread


def _compared(file: Attachment, match: FileMatch, case: Case, record: Record) -> Attachment:
    name = file.name and match.label(file.name)
    return replace(file, name=name, matches=[match], case=case, comparison=compare_match_file(record, match.games))


def prefer_signed(cases: list[Case], saved: SavedFile | None, keys: Sequence[VerifierKey]) -> None:
    """Judges a match by a signed file's record if that shows a fault, which the backend may since have put right."""
    if not (saved and (case := next((case for case in cases if case.label == saved.match_id), None))):
        return
    try:
        if build_report(saved.record, saved.copies, keys=keys).verdict in ("failed", "differs"):
            case.report, case.trouble = build_report(saved.record), None
    except InvalidCopy as error:
        case.own_trouble = error


def has_receipt(case: Case, keys: Sequence[VerifierKey]) -> bool:
    """Whether one of its links holds the site's signed word that there was such a match."""
    for link in case.links[:MOST_COPIES]:
        with suppress(InvalidCopy):
            notes = [own.receipt for own in read_fragment(link.fragment) if own.receipt]
            if any(read_receipt(open_note(note, keys)).terms.get("matchId") == case.label for note in notes):
                return True
    return False


def compare(case: Case, hashes: list[Hash], files: list[Attachment], keys: Sequence[VerifierKey]) -> None:
    """Compares the case's record with the player's copies and file. It is judged once, however many links name it."""
    in_links = dict.fromkeys(link.fragment for link in case.links)
    fragments = [own for own in dict.fromkeys(MatchRef(case.label, "", text).own_fragment for text in in_links) if own]
    if not case.report:
        case.fragment = next(iter(fragments), "")
        return
    record = case.report.record
    if any(found.digits == record.commitment for found in hashes):  # what the player would type on the match page
        fragments.append(f"typedCommitment={record.commitment}")
    # The link in the reply must not lead to a greener page than the desk's.
    severities, copies = {}, {}
    for fragment in fragments[:MOST_COPIES]:
        try:
            copies[fragment] = read_fragment(fragment)
            severities[fragment] = _severity(case.report.result, copies[fragment], keys)
        except InvalidCopy as error:
            case.own_trouble = error
    if len(fragments) > MOST_COPIES:
        case.own_trouble = TooLarge(message("desk.too-many-copies", limit=MOST_COPIES))
    ranked = sorted(severities, key=severities.__getitem__, reverse=True)
    case.fragment, case.copies = next(iter(ranked), ""), [own for fragment in ranked for own in copies[fragment]]
    own_files = [file for file in files if file.case is case]
    file = max(own_files, key=lambda file: bool(file.comparison and file.comparison.difference), default=None)
    if case.copies or file:
        reported = [own for fragment in ranked[:MOST_REPORTED] for own in copies[fragment]]
        case.report = build_report(record, reported, file.matches[0].games if file else None, keys)


def _severity(judged: Result, copies: list[OwnCopy], keys: Sequence[VerifierKey]) -> tuple[int, ...]:
    """How much these copies have to show. A receipt that the site did not sign raises InvalidCopy."""
    alone = compare_copies(Result(judged.record, computed=judged.computed), copies, keys)
    has_commitment = any(own.commitment for own in copies)
    return (
        alone.verdict == "failed",
        alone.verdict == "differs",
        bool(alone.findings),
        len(alone.covered),
        has_commitment,
    )


def unexplained(hashes: list[Hash], cases: list[Case]) -> list[Hash]:
    """The hashes of the message, and of links to no match, that stand in no record or copy."""
    orphans = {link.fragment: link for case in cases if case.unknown for link in case.links}
    hashes = hashes + [found for copy, link in orphans.items() for found in hashes_of(link, copy)]
    cases = [case for case in cases if case.exists]
    known: list[str | None] = []
    for case in cases:
        known += [case.label, *(text for own in case.copies for text in (own.commitment, own.client_seed))]
        known += (chain.commitment for own in case.copies for chain in own.chains)
        if case.report:
            record = case.report.record
            known += [record.commitment, record.server_seed, record.client_seed, *record.player_seeds]
            known += shown_values(record) if hashes else ()
    text, ids = " ".join(filter(None, known)).lower(), {case.label for case in cases}
    return [found for found in hashes if not _stands_in(text, found) and not _lists(ids, found)]


def _stands_in(text: str, found: Hash) -> bool:
    _, head, rest = text.partition(found.digits)
    return bool(head) and found.tail in rest.partition(" ")[0]


def _lists(ids: set[str], found: Hash) -> bool:
    return 2 * sum(piece in ids for piece in found.pieces) > len(found.pieces)
