"""The lines that `doctor` prints, and the advice that goes with an error."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from fairpage.backend.errors import BackendDown, BackendRefused, BackendTimeout, Busy, MatchNotFound
from fairpage.cli.doctor.shape import HIDDEN, shape_of, wanted_shape
from fairpage.core.errors import FairpageError
from fairpage.links import BadMatchId
from fairpage.words.tables import message, sentences

OK, NOTE, FIX, ERROR, DETAIL = "ok", "note", "FIX", "ERROR", ""
Line = tuple[str, str]
MOST_PATHS = 60

ADVICE_BY_ERROR: dict[type[FairpageError], str] = {
    BadMatchId: "bad-id",
    MatchNotFound: "not-found",
    BackendRefused: "refused",
    BackendDown: "down",
    BackendTimeout: "timeout",
    Busy: "busy",
}


def line(level: str, name: str, /, **params: object) -> Line:
    return level, str(message(f"doctor.{name}", **params))


class Slip(NamedTuple):
    """A known mistake of a dealer, and what to change."""

    code: str
    advice: str


def slip(code: str, /, **params: object) -> Slip:
    return Slip(code, str(message(f"doctor.slip.{code}", **params)))


def advice_for(error: FairpageError) -> str:
    if (key := f"doctor.cause.{error.cause.key}") in sentences():
        return str(message(key))
    name = next((name for kind, name in ADVICE_BY_ERROR.items() if isinstance(error, kind)), "reshape")
    return str(message(f"doctor.advice.{name}"))


def shape_beside_record(answer: object, heading: str) -> Iterator[Line]:
    given = [f"{path}: {kind}" for path, kind in shape_of(answer).items()]
    if len(given) > MOST_PATHS:
        given[MOST_PATHS:] = [str(message("doctor.shape.more", count=len(given) - MOST_PATHS))]
    left = [str(message(f"doctor.shape.{heading}")), *given]
    right = [str(message("doctor.shape.wanted")), *(f"{path}: {kind}" for path, kind in wanted_shape().items())]
    width = max(map(len, left)) + 4
    yield from ((DETAIL, f"  {one:{width}}{other}".rstrip()) for one, other in zip_longest(left, right, fillvalue=""))
    if any(HIDDEN in path for path in given):
        yield line(DETAIL, "shape.hidden", placeholder=HIDDEN)
