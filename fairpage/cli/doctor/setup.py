"""What `doctor` checks without a match: the settings, the way to the backend, the list and the ledger."""

import os
import secrets
from collections.abc import Iterator
from contextlib import closing, suppress

import httpx

from fairpage.backend.client import Backend
from fairpage.backend.errors import BackendDown, BackendRefused, BackendTimeout, Busy, MatchNotFound
from fairpage.backend.proxy import is_loopback, proxy_for
from fairpage.cli.doctor.lines import ERROR, FIX, NOTE, OK, Line, advice_for, line
from fairpage.core.errors import FairpageError
from fairpage.settings import Settings, unknown_settings
from fairpage.words.tables import message

MOST_CURSORS = 3
NO_ANSWER = (BackendDown, BackendRefused, BackendTimeout, Busy)


def check_settings(settings: Settings) -> Iterator[Line]:
    yield line(OK, "settings", schemes=settings.rules.schemes, first=settings.rules.first_roll)
    yield from (line(NOTE, "unknown-setting", name=name) for name in unknown_settings(os.environ))
    if settings.demo:
        yield line(NOTE, "demo")
        yield NOTE, str(message("keys.doctor-demo"))
    elif settings.signing_key:
        yield OK, str(message("keys.doctor-signing", key=settings.signing_key.verifier))
    else:
        yield NOTE, str(message("keys.doctor-none"))
    addresses = {"FAIRPAGE_BACKEND_URL": settings.backend_url, "FAIRPAGE_BACKEND_LIST_URL": settings.backend_list_url}
    for name, address in addresses.items():
        if address:
            yield from _check_address(name, address, has_token=bool(settings.backend_token))


def _check_address(name: str, address: str, has_token: bool) -> Iterator[Line]:
    try:
        url = httpx.URL(address)
        proxy = proxy_for(url)
    except (httpx.InvalidURL, FairpageError):
        return  # the first call says so
    if proxy:
        yield line(NOTE, "proxy", name=name, proxy=f"{proxy.url.scheme}://{proxy.url.netloc.decode()}")
    if has_token and url.userinfo:
        yield line(NOTE, "two-credentials", name=name)
    if (has_token or url.userinfo) and url.scheme == "http" and not is_loopback(url.host):
        yield line(NOTE, "plain-http", name=name)


def check_unknown_id(backend: Backend, answered: bool) -> Line:
    """Asks for a made-up id. If the backend has `answered` with a record before, a fault here is only a note."""
    try:
        backend.fetch(f"fairpage-doctor-{secrets.token_hex(4)}")
    except MatchNotFound:
        return line(OK, "unknown-id.not-found")
    except FairpageError as error:
        if isinstance(error, NO_ANSWER) and not answered:
            return ERROR, f"{error} {advice_for(error)}"
        return line(NOTE, "unknown-id.other-answer", cause=error.message)
    return line(NOTE, "unknown-id.found")


def check_list(backend: Backend) -> Line:
    """Reads the first page. If the list seems to end there, tries likely cursors to see whether it goes on."""
    from fairpage.audit.run.listing import other_fields, read_page

    if not backend.list_url:
        return line(NOTE, "list.unset")
    try:
        answer = backend.list_json("")
        page = read_page(lambda _: answer, "")
    except FairpageError as error:
        return line(ERROR, "list.unread", cause=error.message)
    stated = [str(value) for _, value in other_fields(answer) if type(value) in (str, int)][:MOST_CURSORS]
    for cursor in [] if page.next_cursor else [*stated, *page.match_ids[-1:], "1", "2"]:
        with suppress(FairpageError):
            more = set(read_page(backend.list_json, cursor).match_ids) - set(page.match_ids)
            if more and read_page(backend.list_json, "") == page:  # else the list has only grown meanwhile
                return line(ERROR, "list.unread", cause=message("audit.list.goes-on", cursor=cursor[:40]))
    return line(OK, "list.read", count=len(page.match_ids))


def check_ledger(settings: Settings) -> Iterator[Line]:
    from fairpage.audit.publish.reader import LedgerReader, LedgerUnavailable

    try:
        with closing(LedgerReader(settings.database_url)) as ledger:
            summary, alarms = ledger.summary(), ledger.alarms()
    except LedgerUnavailable as error:
        yield line(ERROR, "ledger.unread", error=error)
        return
    yield line(NOTE, "ledger.stale") if summary.stale or summary.cut_short else line(OK, "ledger.fresh")
    if alarms.exposed:
        yield line(FIX, "ledger.exposed", count=alarms.exposed)
