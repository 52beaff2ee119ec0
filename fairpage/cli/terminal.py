"""What the commands share: refusing to run, safe output and progress."""

import sys
import time

import click

from fairpage.core.messages import Message


class CannotRun(click.ClickException):
    """Ends a command with this message. `exits.py` gives the status."""

    def __init__(self, message: str | Message) -> None:
        super().__init__(str(message))

    def format_message(self) -> str:
        return "\n".join(map(printable, self.message.splitlines()))


def printable(text: str) -> str:
    """Escapes control characters, so that a stranger's name or id cannot steer the terminal or fake a line."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(line: str | Message, err: bool = False) -> None:
    Progress.clear()
    click.echo(printable(str(line)), err=err)


class Progress:
    """A counter on standard error, shown only on a terminal."""

    showing = False
    shown_at = 0.0

    @classmethod
    def show(cls, done: int, total: int) -> None:
        if total > 1 and (not cls.showing or time.monotonic() - cls.shown_at > 0.1) and sys.stderr.isatty():
            click.echo(f"\r{done:,} of {total:,} matches", nl=False, err=True)
            cls.showing, cls.shown_at = True, time.monotonic()

    @classmethod
    def clear(cls) -> None:
        if cls.showing:
            click.echo("\r\x1b[K", nl=False, err=True)
            cls.showing = False
