"""What a page hands to its scripts, as JSON: the record, and the sentences that they say."""

import json
import re
from dataclasses import replace
from functools import cache, partial

from markupsafe import Markup

from fairpage.core.messages import Json
from fairpage.core.record import Record
from fairpage.web.assets.files import static_files
from fairpage.web.assets.modules import needed_by
from fairpage.web.templating.editions import Edition
from fairpage.words.language import Language
from fairpage.words.tables import translated_sentences

SEAT_TEXT = {None: "", 1: ',"seat":1', 2: ',"seat":2'}
_compact = partial(json.dumps, separators=(",", ":"), ensure_ascii=False)
# A script names a sentence as "table.name", or a group of them as `table.${name}`.
SENTENCE_KEY = re.compile(r'["`]([a-z-]+\.[\w.-]*)(["`]|\$\{)')


def as_data(value: object) -> Markup:
    """JSON for a script element, with no "<" that could end it. A Record is written without its moves."""
    text = _record_text(value) if isinstance(value, Record) else _compact(value)
    return Markup(text.replace("<", "\\u003c"))


def _record_text(record: Record) -> str:
    """Its `to_json()` without the moves. Writing the rolls directly takes a third of the time."""
    rolls = ",".join(
        f'{{"n":{n},"game":{game}{SEAT_TEXT[seat]},"dice":[{a},{b}]}}' for n, game, seat, (a, b), _ in record.rolls
    )
    return _compact(replace(record, rolls=()).to_json()).replace('"rolls":[]', f'"rolls":[{rolls}]')


def words_for(edition: Edition, entry: str | None) -> Json:
    """The data for static/page/shared/words.js. Only a standalone file gives `entry`: a bundle has its sentences."""
    sentences = sentences_for(edition.language, needed_by(entry, late=True)) if entry else {}
    return {"language": edition.language.code, "root": edition.root, "kept": edition.kept, "sentences": sentences}


def sentences_for(language: Language, modules: tuple[str, ...]) -> Json:
    return {key: language.for_scripts(translated_sentences()[key]) for key in _keys_used_by(modules)}


@cache
def _keys_used_by(modules: tuple[str, ...]) -> list[str]:
    named = SENTENCE_KEY.findall("".join(static_files()[name] for name in modules))
    whole, groups = {key for key, _ in named}, tuple(key for key, end in named if end == "${")
    return [key for key in translated_sentences() if key in whole or key.startswith(groups)]
