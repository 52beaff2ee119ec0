"""A message is one whole sentence from a table, and the values that go into it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Sentence = str | tuple[str, str]  # a pair is the singular and the plural, and the value `count` chooses
GROUPED = ("count", "total", "limit")  # amounts, written as 20,000. Other numbers name something, as in roll 20000.


@dataclass(frozen=True, slots=True)
class Message:
    key: str  # the table's name and the sentence's, with dots between
    sentence: Sentence
    params: Mapping[str, Any]

    def __str__(self) -> str:
        form = self.sentence if isinstance(self.sentence, str) else self.sentence[self.params["count"] != 1]
        return form.format_map({name: in_english(name, value) for name, value in self.params.items()})

    def to_json(self, code: str = "") -> Json:
        """The params, with a `reason` that names the sentence unless `code` already does."""
        reason = self.key.rpartition(".")[2]
        params = {name: v.to_json() if isinstance(v, Message) else v for name, v in self.params.items()}
        return params if reason == code else {"reason": reason, **params}


def in_english(name: str, value: object) -> str:
    if isinstance(value, list | tuple):  # dice, or names
        return ("-" if all(isinstance(item, int) for item in value) else ", ").join(map(str, value))
    return f"{value:,}" if name in GROUPED and isinstance(value, int) else str(value)
