"""The agent's work on one ticket. The server stores nothing, so it travels in the form from look-up to look-up."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from fairpage.core.errors import BadInput, InvalidCopy, TooLarge
from fairpage.core.record import MAX_BYTES
from fairpage.desk.cases import Attachment
from fairpage.desk.evidence import attach
from fairpage.desk.filefield import dump_matches, load_matches
from fairpage.desk.message.complaint import tidy_message
from fairpage.desk.message.links import history_key
from fairpage.links import match_path
from fairpage.receipts.evidence_file import SavedFile, read_saved_file
from fairpage.receipts.keys import VerifierKey
from fairpage.words.tables import message

MAX_MESSAGE = 100_000
MOST_CHOICES = 200
LONGEST_NAME = 100
CHOICE = re.compile(r"(add|receipt|strike|ignore|cite|uncite|undo) (.+)")
ROLL_CHOICE = re.compile(r"([0-9]{1,16}) (.+)")
TYPED = ("roll", "history", "last", "lang")  # beside the message, so they still stand there when the next is pasted
FINDER = ("sought-seat", "sought-dice", "sought-game")


@dataclass
class Worksheet:
    message: str = ""
    typed: dict[str, str] = field(default_factory=dict)
    finder: dict[str, str] = field(default_factory=dict)
    file: Attachment | None = None
    signed_file: SavedFile | None = None
    choices: dict[str, str] = field(default_factory=dict)  # the verb for each thing that the agent corrected
    draft: str = ""  # the reply that the desk wrote last
    edit: str = ""  # what the agent made of it
    earlier_edit: str = ""
    left_behind: bool = False  # the last ticket's work

    @property
    def roll_words(self) -> str:
        return tidy_message(self.typed["roll"])

    @property
    def history(self) -> str:
        return history_key(self.typed["history"]) or self.typed["history"]

    @property
    def last(self) -> int:
        """How many of the history's newest matches are meant, or 0."""
        return int(self.typed["last"]) if self.typed["last"].isdecimal() else 0

    def chosen(self, verb: str) -> list[str]:
        return [thing for thing, chosen in self.choices.items() if chosen == verb]

    @property
    def chosen_rolls(self) -> dict[tuple[str, int], bool]:
        found = [(ROLL_CHOICE.fullmatch(thing), verb) for verb in ("cite", "uncite") for thing in self.chosen(verb)]
        return {(roll[2], int(roll[1])): verb == "cite" for roll, verb in found if roll}

    def take_draft(self, draft: str) -> None:
        """Takes a new draft. The agent's edit stays if the draft is the same, and is otherwise put aside."""
        if self.edit and draft != self.draft:
            self.earlier_edit, self.edit = self.edit, ""
        self.draft = draft

    def hidden_fields(self) -> dict[str, str]:
        """What the form carries to the next look-up."""
        fields = {
            "ticket-hash": _ticket_hash(self.message, self.typed["history"]),
            **{f"was-{name}": value for name, value in self.typed.items()},
            "choices": "\n".join(f"{verb} {thing}" for thing, verb in self.choices.items()),
            "signed-file": self.signed_file.blocks if self.signed_file else "",
            "draft": self.draft,
            "earlier-edit": self.earlier_edit,
        }
        return fields | (
            {"file-name": self.file.name or "", "file-dice": dump_matches(self.file.matches)} if self.file else {}
        )


def read_worksheet(
    given: Mapping[str, str], uploads: Sequence[tuple[str, bytes]], keys: Sequence[VerifierKey]
) -> Worksheet:
    form = {name: value.replace("\r\n", "\n") for name, value in given.items()}
    typed = {name: form.get(name, "")[:400].strip() for name in TYPED}
    sheet = Worksheet(form.get("message") or form.get("match", ""), typed)
    ticket = _ticket_hash(sheet.message, typed["history"])
    only_a_new_file = uploads and not (sheet.message or sheet.history)
    if "ticket-hash" not in form or (form["ticket-hash"] == ticket and not only_a_new_file):
        _restore(sheet, form, keys)
    else:
        sheet.typed = {name: "" if value == form.get(f"was-{name}") else value for name, value in typed.items()}
        sheet.left_behind = sheet.typed != typed or bool(form.get("file-name") or form.get("choices"))
    if form.get("do") == "drop-file":
        sheet.file = None
    elif len(uploads) > 1:  # only a program can send several
        too_many = TooLarge(message("match-file.too-many-files", limit=1))
        sheet.file = Attachment(uploads[0][0][:LONGEST_NAME], trouble=too_many)
    elif uploads:
        _take_upload(sheet, uploads[0][0][:LONGEST_NAME], uploads[0][1], keys)
    elif name := form.get("file-too-large"):  # the page's script did not send it
        sheet.file = Attachment(name[:LONGEST_NAME], trouble=TooLarge(message("match-file.too-large")))
    if not sheet.chosen("receipt"):  # the agent took the file back
        sheet.signed_file = None
    return sheet


def _ticket_hash(text: str, history: str) -> str:
    """What tells one ticket from the next: its whole message, or without one its history's key."""
    return sha256((text.strip() or history).encode()).hexdigest()


def _restore(sheet: Worksheet, form: Mapping[str, str], keys: Sequence[VerifierKey]) -> None:
    if more := form.get("more", "").strip():
        sheet.message = f"{more}\n\n{sheet.message}".strip()  # first, since the message may end in quoted mail
    sheet.finder = {name: form.get(name, "")[:20] for name in FINDER}
    for choice in form.get("choices", "")[-4 * MAX_MESSAGE :].split("\n")[-MOST_CHOICES:]:
        _choose(sheet, choice)
    if name := form.get("file-name", "")[:LONGEST_NAME]:
        unread = Attachment(name, trouble=BadInput(message("match-file.unread")))
        matches = load_matches(form.get("file-dice", ""))
        sheet.file = Attachment(name, matches) if any(match.games for match in matches) else unread
    if blocks := form.get("signed-file"):
        _take_upload(sheet, "", blocks.encode(), keys)
    _choose(sheet, f"add {tidy_message(form.get('add', '')[:MAX_MESSAGE]).strip()}")
    _choose(sheet, form.get("do", ""))
    sheet.draft, sheet.earlier_edit = form.get("draft", ""), form.get("earlier-edit", "")
    sheet.edit = form.get("reply", "") if form.get("reply") != sheet.draft else ""


def _take_upload(sheet: Worksheet, name: str, data: bytes, keys: Sequence[VerifierKey]) -> None:
    """Reads an upload. An evidence file counts as a link with its copies and receipts, and its record if signed."""
    try:
        if len(data) <= MAX_BYTES and (saved := read_saved_file(data)):
            _choose(sheet, "receipt " + match_path(saved.match_id, fragment=saved.fragment))
            if not saved.receipt:
                raise InvalidCopy(message("receipts.file.unsigned"))
            saved.check_signature(keys)
            sheet.signed_file = saved
        else:
            sheet.file = attach(name, data)
    except InvalidCopy as error:
        sheet.file = Attachment(name, trouble=error)


def _choose(sheet: Worksheet, choice: str) -> None:
    if chosen := CHOICE.fullmatch(choice):
        sheet.choices.pop(chosen[2], None)
        if chosen[1] != "undo":
            sheet.choices[chosen[2]] = chosen[1]
