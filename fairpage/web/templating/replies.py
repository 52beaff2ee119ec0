"""Renders the desk's one reply, also from a reply.txt of version 0.1, which knows only one match."""

import re
from contextlib import suppress
from functools import lru_cache

from jinja2 import Environment, TemplateError, meta

from fairpage.backend.errors import BackendDown, MatchNotFound
from fairpage.desk.cases import Case
from fairpage.desk.inquiry import Inquiry
from fairpage.words.tables import message

TEMPLATE = "reply.txt"


def write_reply(templates: Environment, inquiry: Inquiry, origin: str) -> str:
    if not _takes_inquiry(templates):
        with suppress(TemplateError):  # then it fails below too, where the built-in one can take its place
            return _reply_case_by_case(templates, inquiry, origin)
    return "\n\n".join(_paragraphs(templates, TEMPLATE, inquiry=inquiry, origin=origin))


def _reply_case_by_case(templates: Environment, inquiry: Inquiry, origin: str) -> str:
    # Such a template has no words for a match on hold, so the built-in ones go between its greeting and closing.
    greeting, closing = _frame(templates, origin)
    own = [case for case in (*inquiry.cases, *inquiry.missing) if not case.held]
    body: list[str] = []
    for case in own:
        letter = _paragraphs(templates, TEMPLATE, case=case, origin=origin)
        body += [paragraph for paragraph in letter if paragraph not in (*greeting, *closing)]
    body += _paragraphs(templates, "reply/body.txt", inquiry=inquiry, origin=origin, answered=own)
    return "\n\n".join([*greeting, *body, *closing])


@lru_cache(maxsize=64)
def _takes_inquiry(templates: Environment) -> bool:
    assert templates.loader
    return "inquiry" in meta.find_undeclared_variables(
        templates.parse(templates.loader.get_source(templates, TEMPLATE)[0])
    )


def _frame(templates: Environment, origin: str) -> tuple[list[str], list[str]]:
    """The first and the last paragraph, where they are the same whatever happened to whichever match."""
    cause = message("desk.not-asked")
    samples = Case("1", trouble=MatchNotFound(cause)), Case("2", trouble=BackendDown(cause))
    try:
        one, other = (_paragraphs(templates, TEMPLATE, case=case, origin=origin) for case in samples)
    except TemplateError:  # it counts on a report
        return [], []
    if len(one) < 3:
        return [], []
    return one[:1] if one[:1] == other[:1] else [], one[-1:] if one[-1:] == other[-1:] else []


def _paragraphs(templates: Environment, name: str, **context: object) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", templates.get_template(name).render(context).strip()) if part]
