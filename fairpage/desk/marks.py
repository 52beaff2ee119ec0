"""The message in pieces, each with what the desk took it for."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from fairpage.desk.inquiry import Inquiry

MOST_MARKS = 1000


class Piece(NamedTuple):
    text: str
    kind: str | None = None


def marked(inquiry: Inquiry, struck: Collection[str]) -> Iterator[Piece]:
    text, at = inquiry.complaint.text, 0
    for start, end, kind in sorted(_marks(inquiry, struck), key=lambda mark: mark[0])[:MOST_MARKS]:
        if at <= start < len(text):
            yield Piece(text[at:start])
            yield Piece(text[start:end], kind)
            at = end
    yield Piece(text[at:])


def _marks(inquiry: Inquiry, struck: Collection[str]) -> Iterator[tuple[int, int, str]]:
    """Each mark's start, end and kind. Of two that start together, the earlier here is shown."""
    complaint = inquiry.complaint
    yield from ((*span, "match") for case in inquiry.cases for span in case.spans)
    yield from ((found.start, found.end, "unexplained") for found in inquiry.unexplained)
    yield from ((found.start, found.end, "hash") for found in complaint.hashes)
    yield from ((*span, "unanswered") for case in inquiry.unanswered for span in case.spans)
    yield from ((*span, "unknown") for case in inquiry.unknown for span in case.spans)
    yield from ((found.start, found.end, "struck") for found in complaint.candidates if found.text in struck)
    yield from ((*span, "roll") for span in complaint.recollection.spans)
    for file in inquiry.files:
        yield from ((start, end, "file") for start, end in _joined(complaint.text, sorted(file.spans)))


def _joined(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined = spans[:1]
    for start, end in spans[1:]:
        if text[joined[-1][1] : start].strip("> \t\n"):
            joined.append((start, end))
        else:
            joined[-1] = (joined[-1][0], end)
    return joined
