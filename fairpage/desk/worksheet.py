"""The agent's work on one message. The server stores nothing, so it travels in the form from look-up to look-up."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fairpage.core.errors import InvalidCopy, TooLarge
from fairpage.core.record import MAX_BYTES
from fairpage.desk.cases import Attachment
from fairpage.desk.evidence import attach
from fairpage.desk.message.complaint import tidy_message
from fairpage.links import match_path
from fairpage.matchfiles.carried import read_dice, write_dice
from fairpage.matchfiles.games import InvalidMatchFile
from fairpage.receipts.keys import VerifierKey
from fairpage.receipts.proof import SavedFile, read_saved_file
from fairpage.words.tables import message

MAX_MESSAGE = 100_000
MOST_CHOICES = 200
LONGEST_NAME = 100
CHOICE = re.compile(r"(add|receipt|strike|ignore|cite|uncite|undo) (.+)")
ROLL_CHOICE = re.compile(r"([0-9]{1,16}) (.+)")


@dataclass
class Worksheet:
    message: str = ""
    roll_words: str = ""
    file: Attachment | None = None
    signed_file: SavedFile | None = None
    choices: dict[str, str] = field(default_factory=dict)  # the verb for each thing that the agent corrected
    draft: str = ""  # the reply that the desk wrote last
    edit: str = ""  # what the agent made of it
    earlier_edit: str = ""
    left_behind: bool = False  # the last message's file, roll or corrections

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

    def carried(self, match_ids: list[str]) -> dict[str, str]:
        """The hidden fields for the next look-up."""
        fields = {
            "last-message": self.message[:MAX_MESSAGE],
            "last-roll": self.roll_words,
            "last-matches": "\n".join(match_ids),
            "choices": "\n".join(f"{verb} {thing}" for thing, verb in self.choices.items()),
            "signed-file": self.signed_file.blocks if self.signed_file else "",
            "draft": self.draft,
            "earlier-edit": self.earlier_edit,
        }
        return fields | (
            {"file-name": self.file.name or "", "file-dice": write_dice(self.file.matches)} if self.file else {}
        )


def read_worksheet(
    given: Mapping[str, str], uploads: Sequence[tuple[str, bytes]], keys: Sequence[VerifierKey]
) -> Worksheet:
    form = {name: value.replace("\r\n", "\n") for name, value in given.items()}
    sheet = Worksheet(form.get("message") or form.get("match", ""), tidy_message(form.get("roll", "")[:200]).strip())
    if _goes_on(sheet.message, form.get("last-message", ""), form.get("last-matches", "").split("\n")):
        _take_over(sheet, form)
        if blocks := form.get("signed-file"):
            _take_upload(sheet, "", blocks.encode(), keys)
    else:
        stale_roll = bool(sheet.roll_words) and sheet.roll_words == form.get("last-roll")
        sheet.roll_words = "" if stale_roll else sheet.roll_words
        sheet.left_behind = stale_roll or bool(form.get("file-name") or form.get("choices"))
    if form.get("do") == "drop-file":
        sheet.file = None
    elif len(uploads) > 1:  # only a program can send several
        too_many = TooLarge(message("match-file.too-many-files", limit=1))
        sheet.file = Attachment(uploads[0][0][:LONGEST_NAME], trouble=too_many)
    elif uploads:
        _take_upload(sheet, uploads[0][0][:LONGEST_NAME], uploads[0][1], keys)
    elif name := form.get("file-too-large"):  # the page's script did not send it
        sheet.file = Attachment(name[:LONGEST_NAME], trouble=TooLarge(message("match-file.too-large")))
    _choose(sheet, f"add {tidy_message(form.get('add', '')[:MAX_MESSAGE]).strip()}")
    _choose(sheet, form.get("do", ""))
    if not sheet.chosen("receipt"):  # the agent took the file back
        sheet.signed_file = None
    return sheet


def _goes_on(text: str, last: str, last_matches: list[str]) -> bool:
    """Whether this is the last message again, perhaps corrected, rather than the next player's."""
    words, last_words = (set(re.findall(r"\w+", tidy_message(one[:MAX_MESSAGE]))) for one in (text, last))
    lost = last_words - words
    lost_matches = [label for label in last_matches if label in last and label not in text]
    return not last or not lost or (3 * len(lost) < len(last_words) and not lost_matches)


def _take_over(sheet: Worksheet, form: Mapping[str, str]) -> None:
    for choice in form.get("choices", "")[-4 * MAX_MESSAGE :].split("\n")[-MOST_CHOICES:]:
        _choose(sheet, choice)
    if name := form.get("file-name", "")[:LONGEST_NAME]:
        unread = Attachment(name, trouble=InvalidMatchFile(message("match-file.unread")))
        matches = read_dice(form.get("file-dice", ""))
        sheet.file = Attachment(name, matches) if any(match.games for match in matches) else unread
    sheet.draft, sheet.earlier_edit = form.get("draft", ""), form.get("earlier-edit", "")
    sheet.edit = form.get("reply", "") if form.get("reply") != sheet.draft else ""


def _take_upload(sheet: Worksheet, name: str, data: bytes, keys: Sequence[VerifierKey]) -> None:
    """An evidence file counts as a link that carries its copies and receipts. Its record counts if it is signed."""
    try:
        if len(data) <= MAX_BYTES and (saved := read_saved_file(data)):
            _choose(sheet, "receipt " + match_path(saved.match_id, fragment=saved.fragment))
            if not saved.receipt:
                raise InvalidCopy(message("receipts.file.unsigned"))
            saved.check_signature(keys)
            sheet.signed_file = saved
        else:
            sheet.file = attach(name, data)
    except InvalidCopy as trouble:
        sheet.file = Attachment(name, trouble=trouble)


def _choose(sheet: Worksheet, choice: str) -> None:
    if chosen := CHOICE.fullmatch(choice):
        sheet.choices.pop(chosen[2], None)
        if chosen[1] != "undo":
            sheet.choices[chosen[2]] = chosen[1]
