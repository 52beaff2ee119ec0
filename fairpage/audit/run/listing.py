"""Reads the backend's list of matches, and walks it so that no match is skipped unsaid."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from fairpage.audit.ledger.fingerprint import digest
from fairpage.audit.ledger.writer import Ledger
from fairpage.backend.errors import BackendError
from fairpage.core.errors import FairpageError
from fairpage.core.messages import Json
from fairpage.links import BadMatchId, check_match_id
from fairpage.words.tables import message

Ask = Callable[[str], Any]  # from a cursor to that page's JSON

MAX_IDLE_PAGES = 1000
MAX_PAGES = 200_000
MOST_NEW_PAGES = 1000  # in one run, of a stranger's list, which may be made up without end
LONGEST_CURSOR = 4096
WALK_WHOLE_EVERY = 24 * 3600
SAYS_MORE = re.compile("next|more|cursor|continu|after|truncated", re.IGNORECASE)
SAYS_TOTAL = re.compile("total|(?<!ac)count", re.IGNORECASE)


class ListPage(NamedTuple):
    match_ids: list[str]
    next_cursor: str | None


def read_page(ask: Ask, cursor: str) -> ListPage:
    """The page at this cursor. A first page is refused if it has no "next" but says in other words that it goes on."""
    answer = ask(cursor)
    page = _parse(answer)
    if not cursor and "next" not in answer:
        for key, value in other_fields(answer):
            if SAYS_MORE.search(key) or (SAYS_TOTAL.search(key) and type(value) is int and value > len(page.match_ids)):
                raise BackendError(message("audit.list.other-next", name=key[:40]))
    return page


def _parse(answer: Any) -> ListPage:
    if isinstance(answer, dict) and isinstance(answer.get("matches"), list):
        ids, following = answer["matches"], answer.get("next")
        if all(type(item) in (str, int) for item in ids) and (following is None or type(following) in (str, int)):
            cursor = "" if following is None else str(following)
            if cursor.isprintable() and len(cursor) <= LONGEST_CURSOR:
                return ListPage([str(item) for item in ids], cursor or None)
    raise BackendError(message("backend.bad-list"))


def other_fields(answer: Json) -> Iterator[tuple[str, Any]]:
    """The values that a page has besides its ids, two levels deep and without empty ones."""
    for key, value in answer.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", leaf) for inner, leaf in value.items() if leaf)
        elif value and key != "matches":
            yield str(key), value


def queue_listed(ask: Ask, ledger: Ledger, name: str, now: float, whole: bool, trusted: bool) -> None:
    """Queues the list's new ids. `name` tells this list from another, to which the saved place means nothing."""
    place = ledger.get_state("place") or {}
    place = place if place.get("list") == name else {"list": name}
    ledger.commit()
    first = read_page(ask, "")
    resumed = None if whole or not trusted else _resume(ask, place, first, now)
    walked_before, seen_new = place.get("whole", False), False
    new_pages = 0
    if resumed is None:
        place |= {"first": digest(first.match_ids), "walked": now, "whole": False}
    for cursor, page in _pages(ask, *(resumed or ("", first))):
        ids = [ledger_id(match_id) for match_id in page.match_ids]
        new = ledger.enqueue(ids, now, listed=True)
        if walked_before:
            for match_id in ids:
                if seen_new and match_id not in new:
                    place["unordered"] = True
                seen_new = seen_new or match_id in new
        # The cursor of this page, not the next: the last page grows.
        place |= {"cursor": cursor, "length": len(ids), "ids": digest(page.match_ids)}
        ledger.set_state("place", place)
        ledger.commit()
        new_pages += bool(new)
        if not trusted and new_pages >= MOST_NEW_PAGES and page.next_cursor:
            raise BackendError(message("audit.list.enough", count=new_pages))
    ledger.set_state("place", place | {"whole": True})


def _resume(ask: Ask, place: Json, first: ListPage, now: float) -> tuple[str, ListPage] | None:
    """The page where the last walk stopped, if both it and the first page show that nothing has moved."""
    if not place.get("cursor") or place.get("unordered") or not 0 <= now - place["walked"] < WALK_WHOLE_EVERY:
        return None
    if not first.match_ids or digest(first.match_ids) != place["first"]:
        return None
    try:
        page = read_page(ask, place["cursor"])
    except FairpageError:
        return None  # the cursor may have expired
    return (place["cursor"], page) if digest(page.match_ids[: place["length"]]) == place["ids"] else None


def _pages(ask: Ask, cursor: str, page: ListPage) -> Iterator[tuple[str, ListPage]]:
    """The pages that say something new, from this one to the end."""
    visited, contents, idle = {digest(cursor)}, set(), 0
    while True:
        idle += 1
        if page.match_ids and (content := digest(page.match_ids)) not in contents:
            contents.add(content)
            idle = 0
            yield cursor, page
        following = page.next_cursor
        if following is None or (following == cursor and page.match_ids in ([], [cursor])):
            return
        if digest(following) in visited:
            raise BackendError(message("audit.list.circle"))
        if idle >= MAX_IDLE_PAGES:
            raise BackendError(message("audit.list.idle", count=idle))
        if len(visited) >= MAX_PAGES:
            raise BackendError(message("audit.list.endless", limit=MAX_PAGES))
        visited.add(digest(following))
        cursor, page = following, read_page(ask, following)


def ledger_id(match_id: str) -> str:
    """The id as the ledger holds it. An invalid one still counts, and a slash keeps it apart from real ones."""
    try:
        return check_match_id(match_id)
    except BadMatchId:
        return f"/{match_id!a}"[:200]
