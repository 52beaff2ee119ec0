"""How templates say things: Jinja's i18n extension, over a Language. Values go in as `{name}`."""

from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import Markup, escape

from fairpage.core.errors import FairpageError
from fairpage.core.findings import Finding
from fairpage.core.messages import Message, Sentence
from fairpage.core.record import Record
from fairpage.words.language import Language, Tag
from fairpage.words.tables import message, sentences

# HTML drops or rewrites control characters, and a seed counts exactly as written.
CONTROL_PICTURES = {code: 0x2400 + code for code in range(32)} | {127: 0x2421}


def install(templates: Environment, language: Language) -> None:
    """Adds the globals and filters by which templates write sentences, names, numbers and dates."""

    def write(context: EvalContext, sentence: Sentence, params: Mapping[str, Any]) -> str:
        return language.html(sentence, params) if context.autoescape else language.text(sentence, params)

    @pass_eval_context
    def gettext(context: EvalContext, sentence: str, /, **params: object) -> str:
        return write(context, sentence, params)

    @pass_eval_context
    def ngettext(context: EvalContext, singular: str, plural: str, count: int, /, **params: object) -> str:
        return write(context, (singular, plural), {"count": count, **params})

    @pass_eval_context
    def say(context: EvalContext, what: str | Message | Finding | FairpageError, /, **params: object) -> str:
        """A sentence from the tables: by its key, or that of a message, finding, hint, check or error."""
        if not isinstance(what, str | Message):
            what = what.wording if isinstance(what, Finding) else what.message
        what = message(what, **params) if isinstance(what, str) else what
        return write(context, what.sentence, what.params)

    @pass_eval_context
    def name_of(context: EvalContext, record: Record, seat: int) -> str:
        name = visible(record.given_name(seat) or language.say(message("match.seat", seat=seat)))
        return isolated(name) if context.autoescape else language.isolated(name)

    templates.add_extension("jinja2.ext.i18n")
    templates.globals.update(_=gettext, gettext=gettext, ngettext=ngettext, say=say, name_of=name_of, to=link_to)
    templates.globals.update(language=language, knows=sentences().__contains__)
    templates.filters.update(number=language.number, date=language.date, time=language.time)
    templates.filters.update(visible=visible, isolated=isolated)


def link_to(address: str | None) -> Tag:
    """The value for `{a}…{/a}`: a link, or plain words if there is no address."""
    return Tag(f'<a href="{escape(address)}">', "</a>") if address else Tag("", "")


def visible(text: str) -> str:
    """The text with a symbol in place of each control character."""
    return text if text.isprintable() else text.translate(CONTROL_PICTURES)


def isolated(text: str) -> Markup:
    """A name or an id as HTML that cannot reorder the sentence around it."""
    return Markup(f"<bdi>{escape(visible(text))}</bdi>")
