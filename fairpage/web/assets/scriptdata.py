"""What a page hands to its scripts, as JSON: the record, and the sentences that they say."""

import json
import re
from dataclasses import replace
from functools import cache

from markupsafe import Markup

from fairpage.core.messages import Json
from fairpage.core.record import Record
from fairpage.web.assets.files import static_files
from fairpage.web.assets.modules import needed_by
from fairpage.web.templating.editions import Edition
from fairpage.words.language import Language
from fairpage.words.tables import translated_sentences

SEAT_TEXT = {None: "", 1: ',"seat":1', 2: ',"seat":2'}
DICE_TEXT = {(a, b): f"[{a},{b}]" for a in range(1, 7) for b in range(1, 7)}
# A script names a sentence as "table.name", or a group of them as `table.${name}`.
SENTENCE_KEY = re.compile(r'["`]([a-z-]+\.[\w.-]*)(["`]|\$\{)')


def as_data(value: object) -> Markup:
    """JSON for a script element. Without a "<", nothing in it can end the element."""
    text = record_text(value) if isinstance(value, Record) else _compact(value)
    return Markup(text.replace("<", "\\u003c"))


def record_text(record: Record) -> str:
    """Its `to_json()` as compact text, without the moves. Writing the rolls directly takes a third of the time."""
    rolls = [
        f'{{"n":{n},"game":{game}{SEAT_TEXT[seat]},"dice":{DICE_TEXT[dice]}}}'
        for n, game, seat, dice, _ in record.rolls
    ]
    rest = replace(record, rolls=()).to_json()
    if not rolls:
        return _compact(rest)
    del rest["rolls"]
    return f'{_compact(rest).removesuffix("}")},"rolls":[{",".join(rolls)}]}}'


def words_for(edition: Edition, entry: str | None) -> Json:
    """For static/page/shared/words.js. Only a standalone file gives its entry: a bundle has its own sentences."""
    sentences = sentences_for(edition.language, needed_by(entry, late=True)) if entry else {}
    return {"language": edition.language.code, "root": edition.root, "kept": edition.kept, "sentences": sentences}


def sentences_for(language: Language, modules: tuple[str, ...]) -> Json:
    return {key: language.for_scripts(translated_sentences()[key]) for key in _keys_said_by(modules)}


@cache
def _keys_said_by(modules: tuple[str, ...]) -> list[str]:
    named = SENTENCE_KEY.findall("".join(static_files()[name] for name in modules))
    whole, groups = {key for key, _ in named}, tuple(key for key, end in named if end == "${")
    return [key for key in translated_sentences() if key in whole or key.startswith(groups)]


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
