"""Keeps exit status 1 for a match that failed. Python and click would give it for almost any mishap."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from fairpage.cli.terminal import CannotRun, say
from fairpage.core.errors import FairpageError
from fairpage.luck.process import EngineFailed
from fairpage.settings import SettingsError
from fairpage.words.tables import message

CANNOT_RUN = 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports these signals


class Commands(click.Group):
    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with _own_statuses():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with _own_statuses():
            return super().invoke(ctx)


@contextmanager
def _own_statuses() -> Iterator[None]:
    try:
        yield
    except click.exceptions.Exit:
        raise
    except (Exception, KeyboardInterrupt) as error:
        with suppress(OSError):
            _print_error(error)
        _drop_unwritten_output()
        interrupted = isinstance(error, KeyboardInterrupt | click.Abort)
        sys.exit(INTERRUPTED if interrupted else PIPE_CLOSED if isinstance(error, BrokenPipeError) else CANNOT_RUN)


def _print_error(error: BaseException) -> None:
    match error:
        case BrokenPipeError():
            pass
        case KeyboardInterrupt() | click.Abort():
            say(message("commands.interrupted"), err=True)
        case click.ClickException():
            error.show()
        case FairpageError() | SettingsError() | EngineFailed():
            CannotRun(str(error)).show()
        case OSError(strerror=str(reason)):
            CannotRun(message("commands.system-error", error=reason)).show()
        case _:
            # Where it broke, but not the exception's text, which can quote a live seed.
            traceback.print_tb(error.__traceback__)
            CannotRun(message("commands.unexpected", error=type(error).__name__)).show()


def _drop_unwritten_output() -> None:
    """Discards output that cannot be written. Python would try again on its way out, and change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
